"""The rules of Flashpoint, apart from those of single missions."""
