"""Using powers from the page, in any game."""
