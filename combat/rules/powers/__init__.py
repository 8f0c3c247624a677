"""Powers and conditions: one model for every game."""
