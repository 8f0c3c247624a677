"""What each seat knows of an Accursed Toys table, and what it may do there."""
