"""The game's ladder, traits and wound track."""

from typing import Annotated

from pydantic import BeforeValidator, PlainSerializer

from combat.rules.deadlands.characters.skills import SKILLS
from combat.rules.fudge.ladder import Ladder
from combat.rules.fudge.ruleset import Ruleset
from combat.rules.fudge.track import Track

ABYSMAL, TERRIBLE, POOR, MEDIOCRE, FAIR, GOOD, GREAT, SUPERB, AMAZING, LEGENDARY = range(-4, 6)
BEYOND_LEGENDARY = 6
LADDER = Ladder(
    ABYSMAL,
    (
        *("Abysmal", "Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb"),
        *("Amazing", "Legendary", "Beyond Legendary"),
    ),
)
Level = Annotated[int, BeforeValidator(LADDER.level), PlainSerializer(LADDER.word)]

TRACK = Track(
    ("scratch", "hurt", "very_hurt", "incapacitated", "near_death"), down_at="incapacitated"
)
ROUND_SECONDS = 5

RULESET = Ruleset(
    ladder=LADDER,
    attributes=("Agility", "Strength", "Health", "Perception", "Willpower"),
    attribute_range=(ABYSMAL, BEYOND_LEGENDARY),
    skills=SKILLS,
    track=TRACK,
    round_seconds=ROUND_SECONDS,
)
MOST_COVER = 2
