"""Which power is worth using, and where to aim it. The autopilot and a group's turn both ask."""
