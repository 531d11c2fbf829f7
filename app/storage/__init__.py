"""Saves, the owner's files and packs. No other code writes to disk."""
