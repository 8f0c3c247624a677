"""What a spreadsheet and a stat block share on their way to sheets."""

import difflib
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from combat.exchange.roster.columns import known_columns
from combat.rules.engine.fields import LONGEST_SENTENCE, fold
from combat.rules.engine.game import AnyGame
from combat.rules.engine.list_fields import LONGEST_LIST
from combat.rules.engine.sheet import Sheet
from combat.rules.words import listed, quoted

NOTHING = re.compile(r"[-–—]+|:?-{3,}:?|n/?a|null|none", re.IGNORECASE)
HEROES = ("heroes", "hero")
FOES = ("foes", "foe", "enemy", "enemies", "villain", "villains")
_BYSTANDERS = ("bystanders", "bystander", "neutral", "civilian", "civilians", "townsfolk")
_LIKE_A_REACTION = re.compile(r"immun|resist|vulnerab", re.IGNORECASE)


@dataclass(frozen=True)
class Roster:
    sheets: tuple[Sheet, ...]
    skills: tuple[str, ...]  # the columns, or the unknown traits, that were taken as skills
    remarks: tuple[str, ...]
    is_text: bool = False  # stat blocks, and not a spreadsheet


def side_named(game: AnyGame, cell: str) -> str:
    if cell.casefold() in (*HEROES, game.wording.heroes.casefold()):
        return "heroes"
    if cell.casefold() in FOES:
        return "foes"
    if cell.casefold() in _BYSTANDERS:
        return "bystanders"
    raise ValueError(f"{quoted(cell)} is not a side. Use heroes, foes or bystanders.")


def add_reactions(game: AnyGame, written: dict[str, Any]) -> list[str]:
    """Enter those that gifts and faults state, and say so. One that is given outright stands."""
    kind, name = game.types.sheet, written.get("name", "")
    given = written.get("reactions", {})
    if not kind.vocabulary.damage_types or not isinstance(given, Mapping):
        return []
    reactions = {  # by the type's usual spelling, where it has one
        next(iter(kind.reactions_in(f"immune to {typed}")), typed): str(reaction).lower()
        for typed, reaction in given.items()
    }
    added: dict[str, str] = {}
    remarks = []
    for words in _gifts_and_faults(written):
        stated = kind.reactions_in(words)
        new = {on: to for on, to in stated.items() if reactions.setdefault(on, to) == to}
        added |= {on: to for on, to in new.items() if on not in given}
        if new:
            as_read = listed(f"{to} to {on}" for on, to in new.items())
            remarks.append(f"{name} is {as_read}, from {quoted(words)}.")
        remarks += [
            f"{name} stays {reactions[on]} to {on}, in spite of {quoted(words)}."
            for on in stated
            if on not in new
        ]
        if not stated and _LIKE_A_REACTION.search(words):
            remarks.append(f"{name}: {quoted(words)} sets no reaction, and is left to the GM.")
    spelt = {on for typed in given for on in kind.reactions_in(f"immune to {typed}")}
    if added := {on: to for on, to in added.items() if on not in spelt}:
        written["reactions"] = {**given, **added}
    return remarks


def _gifts_and_faults(written: Mapping[str, Any]) -> Iterator[str]:
    for field in ("gifts", "faults"):
        rows = written.get(field)
        rows = rows.split("\n") if isinstance(rows, str) else rows
        for row in rows[:LONGEST_LIST] if isinstance(rows, list) else ():
            if isinstance(row, str) and len(row) <= LONGEST_SENTENCE:
                yield row


def doubts(game: AnyGame, skills: Sequence[str], sheets: Sequence[Sheet]) -> Iterator[str]:
    titles = [column.title for column in known_columns(game).values()]
    for skill in skills:
        near = difflib.get_close_matches(skill.capitalize(), titles, 1, 0.8)
        start = fold(skill).rstrip(".")
        near += [name for name in game.ruleset.skills if start[2:] and fold(name).startswith(start)]
        if near and skill not in game.ruleset.skills:
            yield f"{quoted(skill)} was taken as a skill. If it means {near[0]}, spell it so."
    levels = set(map(fold, game.ruleset.ladder.words))
    for sheet in sheets:
        for use, trait in sheet.traits_named():
            if fold(trait) in levels:
                mend = "Name the skill, and not its level."
                yield f"{sheet.name}: {use} a skill called {quoted(trait)}. {mend}"
    if twice := [quoted(name) for name, n in Counter(s.name for s in sheets).items() if n > 1]:
        yield f"There is more than one {listed(twice)}."
