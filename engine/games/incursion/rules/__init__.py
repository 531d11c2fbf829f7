"""The rules of Incursion, apart from those of single missions."""
