"""Moved."""

from combat.autopilot.trial.views import begin, change_seat, invite

__all__ = ["begin", "change_seat", "invite"]
