"""The dialogs, by the name in their route."""
