"""Games, missions, positions and campaigns, and the files that describe them."""
