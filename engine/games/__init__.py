"""The games. Each is a package of rules, data, boards and missions."""
