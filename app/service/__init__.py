"""What any front end needs: starting a game, taking an input, and saying what happened."""
