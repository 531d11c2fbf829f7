"""Weapons, abilities and objects that only some models or missions have."""
