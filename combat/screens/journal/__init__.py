"""The journal's screens, which are the same in every game."""
