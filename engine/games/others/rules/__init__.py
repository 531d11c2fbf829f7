"""The rules of The Others, apart from those of single missions."""
