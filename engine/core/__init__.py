"""The kernel: the world, steps, questions, events and hooks. It uses no disk, pydantic or shapely."""
