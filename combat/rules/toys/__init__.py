"""Accursed Toys, the /tg/ community’s Fudge game of living toys, as the table plays it."""
