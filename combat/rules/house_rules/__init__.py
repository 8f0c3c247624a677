"""For a game whose ladder, traits and wound track are each campaign's own."""
