"""Running Daphne, and what it checks and prints as it starts."""
