"""PHUDGE Deadlands, Phill Webb’s Fudge conversion, as the table plays it."""
