"""What each mission gives a side to do. See `tactics/aiming.py`."""
