"""Each mission is a TOML file of data and, where it needs hooks, a module of the same name."""
