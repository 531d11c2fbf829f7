"""The log of a game: writing it, viewing it, and going on from it."""
