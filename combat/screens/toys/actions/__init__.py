"""The form for each way to spend an action."""
