"""Moved."""

from combat.rules.scenes.approach import approach

__all__ = ["approach"]
