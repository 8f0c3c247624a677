"""The autopilot for plain Fudge."""
