"""Sheets, skills, and making a character by cards."""
