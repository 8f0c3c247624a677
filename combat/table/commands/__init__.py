"""The path of a command, from its JSON to its commit."""
