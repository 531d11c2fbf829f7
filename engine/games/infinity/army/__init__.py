"""Armies: the table of profiles and weapons, army codes, lists, and building a list. Nothing here knows of a game."""
