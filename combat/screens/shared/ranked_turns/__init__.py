"""The screens of a game whose turns go round in a fixed order."""
