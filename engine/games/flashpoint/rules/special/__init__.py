"""Rules that only some missions add."""
