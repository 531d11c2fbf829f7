"""Reading and writing board files, and reading users' files in general."""
