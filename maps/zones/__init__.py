"""Boards of zones: polygons on named tiles, with typed borders."""
