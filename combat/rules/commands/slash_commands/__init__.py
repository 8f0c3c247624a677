"""Chat that starts with a slash, read as the command that it stands for."""
