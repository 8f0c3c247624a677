"""Phudge Table: the rules, the saved campaigns, and the live pages that play them."""
