"""Moved."""

from combat.rules.toys.attacks.worth import Arm, arms_of, mark_of

__all__ = ["Arm", "arms_of", "mark_of"]
