"""Each mission's objectives, for the AI. See `objectives.py`."""
