"""Weapons, shots and strokes."""
