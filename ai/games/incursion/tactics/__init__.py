"""A player for either side, where the book prints no logic. It weighs everything in RP."""
