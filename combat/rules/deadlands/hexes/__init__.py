"""Hexes, and the poker hands that they need."""
