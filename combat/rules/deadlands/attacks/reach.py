"""How near to walk for a blow."""

ARMS_LENGTH = 2.2  # yards between tokens that touch
