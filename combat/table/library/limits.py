"""How much a campaign's library holds."""

MOST_BEASTS = 500
MOST_LIBRARY_POWERS = 300
RULESET_MEGABYTES = 60  # all that as a file, in which a portrait on every sheet can take 43
