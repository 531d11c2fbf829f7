"""The rules of Level 7, apart from those of single missions."""
