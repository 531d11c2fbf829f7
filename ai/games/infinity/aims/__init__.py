"""What each mission gives a side to do. See `aiming.py`."""
