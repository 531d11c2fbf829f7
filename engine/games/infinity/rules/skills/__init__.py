"""The skills that a trooper can declare. Each module registers its own."""
