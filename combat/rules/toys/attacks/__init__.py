"""Attacks, damage types and reactions to them."""
