"""Blows, exchanges of blows, and shots."""
