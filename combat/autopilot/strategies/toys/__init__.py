"""Toys that play themselves."""
