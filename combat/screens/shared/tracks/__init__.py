"""Tracks and chases, as pieces, prompts and dialogs."""
