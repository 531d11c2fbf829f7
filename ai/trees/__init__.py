"""Logic trees: ordered branches, written in TOML over a vocabulary of conditions, targets and actions."""
