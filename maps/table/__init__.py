"""Free tables: terrain polygons with heights, and round bases, measured in inches."""
