"""The labels that part a stat block, such as "Gifts:", at the start of a line or along it."""

import re
from contextlib import suppress
from typing import Any, NamedTuple, get_origin

from pydantic_core import from_json

from combat.exchange.roster.columns import NAME, Column, known_column
from combat.exchange.roster.power_columns import HEX_EFFECTS, POWERS
from combat.exchange.roster.stat_blocks.lines import Line, masked
from combat.exchange.roster.stat_blocks.traits import Traits
from combat.rules.engine.fields import fold

NOTES = Column("notes")
TRAIT_LISTS = (Column("attributes"), Column("skills"))
_OTHER_WORDS = {
    "attributes": ("attribs", "attrs", "attr", "stats", "traits", "characteristics"),
    "skills": ("abilities",),
    "gifts": ("advantages", "edges"),
    "faults": ("flaws", "disadvantages", "hindrances"),
    "powers": ("power", "powers", "supernormalpowers"),
    "gear": ("equipment", "possessions", "inventory"),
    "bounty": ("bountypoints",),
    "parts": ("bodyparts",),
    "private_notes": ("secret", "secrets", "gmnotes"),
    "notes": ("description", "background", "story", "history", "appearance", "personality"),
    "size": ("size",),
    "face": ("face",),
}
_LABEL = re.compile(
    r"\s*(?P<word>[^\W\d][^\W\d ]{0,20}(?: [^\W\d]{1,20})??)"
    r"(?P<aside> ?[(\[][^()\[\]]{0,200}[)\]])?"
    r"(?: ?(?P<mark>[:=\t]|[–—]|-(?= )|$)| (?=[-+−$]?[0-9]))"
)
# What a list cost to buy, as in "Skills (30 levels, 2 free)". A table has no use for it.
_BUDGET = re.compile(
    r"\s*[(\[](?:[0-9]+|(?:cost:? )?[0-9]+ (?:free|levels?|points?|pts|taken|total)\b"
    r"[^()\[\]]{0,200})[)\]]",
    re.IGNORECASE,
)
_BEFORE_A_LABEL = re.compile(r"[,;|•·:–—]|\. | - | (?=(?:Attributes|Skills|Gifts|Faults):)")
_VERBATIM = re.compile(r'([A-Za-z ]{1,30}): (["\[{].*)')
OVER_LEVELS = ("level", "rating", "value", "rank")  # in a table's row of headings


class Piece(NamedTuple):
    """A line, or the part of one that a label begins."""

    column: Column | None
    text: str
    verbatim: Any = None  # a value that was written as JSON


class Labels:
    """A reader for one game's."""

    def __init__(self, traits: Traits) -> None:
        self.traits, self.sheet = traits, traits.game.types.sheet
        fields, words = self.sheet.model_fields, self.sheet.vocabulary
        self._others = {
            word: Column(field)
            for field, others in _OTHER_WORDS.items()
            for word in others
            if field in fields
        }
        if words.attacks:
            self._others |= dict.fromkeys(("weapons", "attacks"), Column(words.attacks))
        if words.hexes:
            self._others |= {"hexeffects": HEX_EFFECTS, "hex": Column(words.hexes)}

    def kind(self, column: Column) -> Any:
        """Of the field's value."""
        return tuple if column == HEX_EFFECTS else self.sheet.model_fields[column.field].annotation

    def is_list(self, column: Column) -> bool:
        return (get_origin(self.kind(column)) or self.kind(column)) in (tuple, dict)

    def is_prose(self, column: Column) -> bool:
        """Whether it is text that may run over many lines."""
        if self.kind(column) is not str:
            return False
        limits = self.sheet.model_fields[column.field].metadata
        return any(getattr(limit, "max_length", 0) > 1000 for limit in limits)

    def column(self, word: str) -> Column | None:
        if known := known_column(self.traits.game, word):
            return None if known.trait else known
        return self._others.get(fold(word))

    def pieces(self, line: Line) -> list[Piece]:
        if piece := self._verbatim(line.raw.strip()):
            return [piece]
        if re.fullmatch(r"\w+ skills:?", line.text, re.IGNORECASE):  # such as "Combat skills"
            return [Piece(Column("skills"), "")]
        text, pieces = line.text, []
        column: Column | None = None
        start = 0
        for cut, at in [(0, 0), *(mark.span() for mark in _BEFORE_A_LABEL.finditer(masked(text)))]:
            if at >= start and (label := self._label(line, at)):
                if column or text[:cut].strip():
                    pieces.append(Piece(column, text[start:cut].strip(" \t,;")))
                column, start = label
                if self.is_prose(column):
                    break
        rest = text[start:].strip()
        is_table = column in TRAIT_LISTS and fold(rest[:20]) in OVER_LEVELS
        return [*pieces, Piece(column, "" if is_table else rest)]

    def _label(self, line: Line, at: int) -> tuple[Column, int] | None:
        """Its column, and where its value begins."""
        match = _LABEL.match(line.text, at)
        if not match or not (column := self.column(match["word"])):
            return None
        is_number = self.kind(column) in (int, float)
        if not match["mark"]:
            is_heading = match["mark"] == "" and not at and self._may_be_heading(line, column)
            if not is_heading and not (is_number and match["mark"] is None):
                return None
        if match["aside"] and not (self.is_list(column) and _BUDGET.fullmatch(match["aside"])):
            return (column, match.start("aside")) if self.is_list(column) else None
        value = re.split("[,;]", line.text[match.end() : match.end() + 60])[0].strip()
        is_skill = self.traits.is_level_word(value) or (
            line.is_bullet and self.traits.known(match["word"])
        )
        if is_skill and column not in (NAME, NOTES, *TRAIT_LISTS):  # "Shield: Good"
            return None
        budget = self.is_list(column) and _BUDGET.match(line.text, match.end())
        return column, (budget or match).end()

    def _may_be_heading(self, line: Line, column: Column) -> bool:
        """A lone word in a list, such as the part "face" or the gift "Armour", is an entry."""
        if line.is_bullet:
            return column in (*TRAIT_LISTS, POWERS) or column.field in ("gifts", "faults")
        return self.is_list(column) or self.is_prose(column) or bool(line.heading)

    def _verbatim(self, raw: str) -> Piece | None:
        match = _VERBATIM.fullmatch(raw)
        if match and (column := self.column(match[1])) and column != HEX_EFFECTS:
            with suppress(ValueError):
                value = from_json(match[2], allow_inf_nan=False)
                if isinstance(value, str) != self.is_list(column):
                    return Piece(column, match[2], value)
        return None
