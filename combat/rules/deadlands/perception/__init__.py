"""What each seat knows of a Deadlands table, and what it may do there."""
