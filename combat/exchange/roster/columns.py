"""What a column's heading means in a game: a field of the sheet, an attribute, or else a skill."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from combat.rules.engine.fields import fold
from combat.rules.engine.game import AnyGame
from combat.rules.engine.sheet import LOOKS

_NAME_HEADINGS = ("character", "character name")
_OTHER_HEADINGS = {"experience": ("ep", "xp", "experience points"), "fudge_points": ("fp",)}
_OF_THE_SHEET = "Sheet "  # before a field's heading, where a campaign has an attribute of that name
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
        **{
            _plain(heading): Column(field)
            for field, others in _OTHER_HEADINGS.items()
            for heading in others
            if field in sheet.model_fields
        },
        **{_plain(name): Column("attributes", name) for name in sheet.ruleset.attributes},
    }


@lru_cache(maxsize=32)
def _spelt_exactly(game: AnyGame) -> dict[str, Column | None]:
    """These come first, so that an attribute Power or Gift leaves the lists their headings."""
    fields = {f: None if f in _NO_COLUMN else Column(f) for f in game.types.sheet.model_fields}
    return {
        **{fold(field): column for field, column in fields.items()},
        **{fold(_OF_THE_SHEET + field): column for field, column in fields.items()},
        **{fold(name): Column("attributes", name) for name in game.ruleset.attributes},
    }


def known_column(game: AnyGame, heading: str) -> Column | None:
    return _spelt_exactly(game).get(fold(heading[:80]), known_columns(game).get(_plain(heading)))


def heading_of(game: AnyGame, column: Column) -> str:
    """The one to write, which is read back as this column."""
    known = known_column(game, column.title)
    is_taken = not column.trait and known is not None and known != column
    return _OF_THE_SHEET + column.title.lower() if is_taken else column.title


def attribute_meant(game: AnyGame, heading: str) -> Column | None:
    """The one attribute that a heading is short for: "AGI", "Percep." or "Strength (STR)"."""
    forms = [fold(form) for form in heading[:80].strip("*:)").split("(", 1)]
    meant = []
    for name in game.ruleset.attributes:
        full = fold(name)
        usual = (full, full[:3], *_SHORT_FORMS.get(name, ()))
        stopped = [f"{start}." for start in (*usual, *(full[:n] for n in range(4, len(full))))]
        if all(form in usual or form in stopped for form in forms):
            if full in forms:
                return Column("attributes", name)
            meant.append(name)
    is_skill = any(fold(skill) == forms[0].rstrip(".") for skill in game.ruleset.skills)
    return Column("attributes", meant[0]) if len(meant) == 1 and not is_skill else None


def is_aside(heading: str) -> bool:
    """What people keep beside a cast for themselves, and nobody would call a skill."""
    return _plain(heading) in map(_plain, _ASIDES)


def column_for(game: AnyGame, heading: str) -> Column:
    """A skill that the game offers is spelt as the game spells it."""
    if column := known_column(game, heading):
        return column
    for field in _NO_COLUMN:
        if fold(heading[:80]) == fold(_OF_THE_SHEET + field):
            return Column("skills", field.capitalize())
    offered = (skill for skill in game.ruleset.skills if fold(skill) == fold(heading[:80]))
    typed = " ".join(unicodedata.normalize("NFC", heading).replace("’", "'").split())
    return Column("skills", next(offered, typed))
