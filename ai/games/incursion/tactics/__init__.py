"""A policy for either side, where the book prints no logic. Its unit of value is the RP."""
