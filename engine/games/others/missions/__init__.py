"""The Apocalypse story: a file of data and a module of hooks."""
