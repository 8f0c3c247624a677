"""The Deadlands parts of the screen."""
