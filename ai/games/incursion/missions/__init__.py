"""Each mission's objectives, for the AI. See `tactics/objectives.py`."""
