"""Tracks, countdowns and chases, which every game has."""
