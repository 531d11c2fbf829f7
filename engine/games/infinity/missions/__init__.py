"""The Dire Foes missions and the core scenarios: for each, a file of data and a module of hooks."""
