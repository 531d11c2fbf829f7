"""The Dire Foes missions: for each, a file of data and a module of hooks."""
