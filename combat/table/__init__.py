"""A saved campaign in play: seats, the one command path, undo and the log."""
