"""The rules of Infinity, apart from those of single missions."""
