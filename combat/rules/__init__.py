"""The games as pure functions: no Django, no clock, no I/O and no global randomness."""
