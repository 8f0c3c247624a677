"""What stands on a floor, what can be seen past it, and what the heroes know of it."""
