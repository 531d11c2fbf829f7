"""Pictures of boards: as text, as shapes and as SVG."""
