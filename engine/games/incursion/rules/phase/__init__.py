"""A side's action phase: its commands, and its models' activations."""
