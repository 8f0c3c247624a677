"""Moved."""

from combat.autopilot.forecast.views import fragment, router

__all__ = ["fragment", "router"]
