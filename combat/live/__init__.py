"""Keeping every browser up to date: regions of the page, pushes and presence."""
