"""Moved."""

from combat.rules.deadlands.attacks.reach import ARMS_LENGTH

__all__ = ["ARMS_LENGTH"]
