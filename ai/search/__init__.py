"""Ways to make a stronger policy from a standard one."""
