"""The table companion and the replay viewer. The page knows boards, questions and events, and no game."""
