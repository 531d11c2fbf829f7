"""Each mission is a TOML file, and a module of the same name with its hooks."""
