"""The game's ladder, traits, wound track and measures."""

from combat.rules.fudge.ladder import Ladder
from combat.rules.fudge.ruleset import Ruleset
from combat.rules.fudge.track import Track

TERRIBLE, POOR, MEDIOCRE, FAIR, GOOD, GREAT, SUPERB, LEGENDARY = range(-3, 5)
LADDER = Ladder(
    TERRIBLE, ("Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb", "Legendary")
)

DEEP = "deep"
INCAPACITATING = "incapacitating"
TRACK = Track(("scratch", "light", DEEP, INCAPACITATING), down_at=INCAPACITATING)
BOXES = {"scratch": 4, "light": 2, DEEP: 2, INCAPACITATING: 1}

ACTIONS = 2
ACTION_SECONDS = 3
ROUND_SECONDS = ACTIONS * ACTION_SECONDS
# How far one move goes, by Mobility.
INCHES = {TERRIBLE: 3, POOR: 6, MEDIOCRE: 9, FAIR: 12, GOOD: 15, GREAT: 18, SUPERB: 24}

BRAWL = "Brawl"
DODGE = "Dodge"
REPAIR = "Repair"
SKILLS = (
    *(BRAWL, "Fence", "Shoot", "Throw", DODGE, "Block", REPAIR),
    *("Balance", "Climb", "Jump", "Squeeze", "Swim", "Haul", "Drive"),
    *("Hide", "Sneak", "Play Dead", "Notice", "Search", "Track", "Scrounge", "Tinker"),
    *("Charm", "Command", "Comfort", "Frighten", "Courage", "House Lore", "Pet Handling", "Read"),
)

RULESET = Ruleset(
    ladder=LADDER,
    attributes=("Durability", "Repairability", "Mobility", "Strength", "Dexterity"),
    attribute_range=(TERRIBLE, SUPERB),
    skills=SKILLS,
    track=TRACK,
    round_seconds=ROUND_SECONDS,
)
