"""Many games played by policies, to measure them or to check them."""
