"""The log read back: play sessions, their recaps, and searching."""
