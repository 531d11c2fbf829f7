"""Free tables: terrain polygons and round bases, measured in inches. A table is flat; nothing has height."""
