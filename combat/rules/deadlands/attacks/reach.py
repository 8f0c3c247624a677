"""How near to walk for a blow, and to lean over a fence."""

ARMS_LENGTH = 2.2  # yards between tokens that touch
CLOSE = 2
