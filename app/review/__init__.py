"""Reviewing games: luck, the chance of winning, turning points, better moves, and the player's record."""
