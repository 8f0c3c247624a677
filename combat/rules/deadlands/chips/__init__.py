"""Fate chips and their pot."""
