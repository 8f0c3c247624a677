"""What a column's heading means in a game: a field of the sheet, an attribute, or else a skill."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from combat.rules.engine.fields import fold
from combat.rules.engine.game import AnyGame
from combat.rules.engine.sheet import LOOKS

_NAME_HEADINGS = ("character", "character name")
_ASIDES = ("remarks", "comments", "description", "player", "played by", "source", "page")
# An attribute is also known by its first three letters, or by more of them and a full stop.
_SHORT_FORMS = {
    "Agility": ("ag", "agl", "agil"),
    "Dexterity": ("dx", "dext"),
    "Durability": ("dura", "durab"),
    "Health": ("ht", "hlt", "hth", "hlth"),
    "Mobility": ("mobi", "mobil"),
    "Perception": ("perc", "percep", "percept"),
    "Strength": ("st", "stren"),
    "Willpower": ("wp", "will"),
}


class Column(NamedTuple):
    field: str
    trait: str = ""  # within the field `attributes` or `skills`

    @property
    def title(self) -> str:
        return self.trait or self.field.replace("_", " ").capitalize()


NAME = Column("name")
_NO_COLUMN = LOOKS | {"powers"}  # each may also be a skill, so its cells say which


def _plain(heading: str) -> str:
    """The same for Armour and Armor, Defence and Defense, Weapon and Weapons, Name and Name*."""
    word = fold(heading[:80]).strip('*:#"')
    return re.sub(r"ense$", "ence", word.replace("our", "or")).removesuffix("s")


@lru_cache(maxsize=32)
def known_columns(game: AnyGame) -> dict[str, Column]:
    sheet = game.types.sheet
    return {
        **{_plain(heading): NAME for heading in _NAME_HEADINGS},
        **{_plain(field): Column(field) for field in sheet.model_fields if field not in _NO_COLUMN},
        **{_plain(name): Column("attributes", name) for name in sheet.ruleset.attributes},
    }


def known_column(game: AnyGame, heading: str) -> Column | None:
    return known_columns(game).get(_plain(heading))


def attribute_meant(game: AnyGame, heading: str) -> Column | None:
    """The attribute that a heading is short for: "AGI", "Percep." or "Strength (STR)"."""
    forms = [fold(form) for form in heading[:80].strip("*:)").split("(", 1)]
    for name in game.ruleset.attributes:
        full = fold(name)
        usual = (full, full[:3], *_SHORT_FORMS.get(name, ()))
        stopped = [f"{start}." for start in (*usual, *(full[:n] for n in range(4, len(full))))]
        if all(form in usual or form in stopped for form in forms):
            is_skill = any(fold(skill) == forms[0].rstrip(".") for skill in game.ruleset.skills)
            return None if is_skill else Column("attributes", name)
    return None


def is_aside(heading: str) -> bool:
    """What people keep beside a cast for themselves, and nobody would call a skill."""
    return _plain(heading) in map(_plain, _ASIDES)


def column_for(game: AnyGame, heading: str) -> Column:
    """A skill that the game offers is spelt as the game spells it."""
    if column := known_column(game, heading):
        return column
    offered = (skill for skill in game.ruleset.skills if fold(skill) == fold(heading[:80]))
    typed = " ".join(unicodedata.normalize("NFC", heading).replace("’", "'").split())
    return Column("skills", next(offered, typed))
