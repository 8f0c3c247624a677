"""Try it now: a ready fight for a lone visitor, against the autopilot."""
