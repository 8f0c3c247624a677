"""Damage, Wind and healing."""
