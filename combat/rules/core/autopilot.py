"""Moved."""

from combat.rules.engine.sides import enemies

__all__ = ["enemies"]
