"""A trait and its level, in either order: "Brawl: Good (3)", "Great Strength" or "STR +2"."""

import re
from itertools import pairwise
from typing import NamedTuple

from combat.exchange.roster.columns import Column, attribute_meant, known_column
from combat.exchange.roster.numbers import read_level
from combat.exchange.roster.stat_blocks.lines import parted
from combat.rules.engine.fields import LONGEST_NAME, fold
from combat.rules.engine.game import AnyGame
from combat.rules.words import quoted

BETWEEN_TRAITS = r"[,;|•·]|(?<=\w{5})\. (?=[A-Z])| / "
_LONGEST = 200
_JOINS = " \t:=.…–—-"
_SHORT_LEVELS = {"gd": "good", "grt": "great", "fr": "fair", "pr": "poor", "spb": "superb"}
_SIGNED = r"[-+−–][0-9]{1,2}"
_IN_BRACKETS = r"[(\[](?:cost:? ?)?[-+−–]?[0-9]{1,2} ?(?:pts?\.?|points?|levels?)?[)\]]"


class Trait(NamedTuple):
    column: Column
    level: str
    is_known: bool  # as one of the game's attributes or skills
    short: tuple[tuple[str, str], ...] = ()  # each abbreviation, and what it was read as
    rest: str = ""  # a remark in brackets after it


class Traits:
    """A reader for one game's."""

    def __init__(self, game: AnyGame) -> None:
        self.game, self.ladder = game, game.ruleset.ladder
        self._skills = {fold(skill): skill for skill in game.ruleset.skills}
        self._named: dict[str, Column | None] = {}
        word = "|".join(map(re.escape, sorted(self.ladder.words, key=len, reverse=True)))
        worded = rf"(?:{word})(?![\w'’])(?:\s*(?:{_IN_BRACKETS}|{_SIGNED})){{0,2}}"
        level = rf"{worded}|{_SIGNED}(?: [(\[]?(?:{word})[)\]]?(?!\w))?"
        boxed = rf"[(\[](?:{level})[)\]]"
        flags = re.IGNORECASE
        self._level = re.compile(rf"{level}|{boxed}", flags)
        self._worded = re.compile(worded, flags)
        self._within = re.compile(rf"(?<!\w)(?:{level})", flags)
        self._last = re.compile(
            rf"(?P<name>.*?\S)(?P<join>[{_JOINS}]+?|(?=[-+−(\[]))"
            rf"(?P<level>{level}|{boxed}|[0-9]{{1,2}}|[(\[][0-9]{{1,2}}[)\]])",
            flags,
        )
        self._first = re.compile(rf"(?P<level>{level}|{boxed})[{_JOINS}]+(?P<name>.+)", flags)

    def is_level_word(self, text: str) -> bool:
        return bool(self._worded.fullmatch(text.removesuffix(".")))

    def known(self, name: str) -> Column | None:
        """The attribute or the skill that the game has by this name."""
        if name not in self._named:
            column = known_column(self.game, name)
            if not (column and column.trait):
                skill = self._skills.get(fold(name))
                column = Column("skills", skill) if skill else attribute_meant(self.game, name)
            self._named[name] = column
        return self._named[name]

    def listed(self, text: str) -> list[tuple[str, Trait | str]]:
        """Each entry of a line, with its trait or why it is none. "Good: Hide, Sneak" is two."""
        found: list[tuple[str, Trait | str]] = []
        shared = ""
        for part in parted(text, BETWEEN_TRAITS):
            entry = part.removeprefix("and ").removesuffix(".")
            level, colon, _ = entry.partition(":")
            if colon and self._level.fullmatch(level.strip()):
                shared = level
            elif shared and not self._within.search(entry):
                entry = f"{shared}: {entry}"
            for one in self._run_together(entry):
                try:
                    found.append((one, self.read(one)))
                except ValueError as error:
                    found.append((one, str(error)))
        return found

    def _run_together(self, entry: str) -> list[str]:
        """With nothing between them, as in "STR +1 AGI +2"."""
        ends = [0, *(level.end() for level in self._within.finditer(entry))]
        if len(ends) < 3 or ends[-1] != len(entry):
            return [entry]
        parts = [entry[a:b].strip(_JOINS + "/") for a, b in pairwise(ends)]
        first = len(parts[0]) <= _LONGEST and self._last.fullmatch(parts[0])
        is_run = first and self.known(first["name"]) and not any(map(self._level.fullmatch, parts))
        return parts if is_run else [entry]

    def read(self, entry: str) -> Trait:
        """Raises ValueError, with the cause if there is more to say than that it is no trait."""
        if len(entry) > _LONGEST:
            raise ValueError("")
        last, first = self._last.fullmatch(entry), self._first.fullmatch(entry)
        cost = first and re.search(rf" ?{_IN_BRACKETS}$", first["name"])
        if first and cost and not (last and self._worded.match(last["level"])):
            return self._trait(first["name"][: cost.start()], first["level"] + cost[0])
        if last:
            is_marked = bool(last["join"].strip(" ")) or last["level"][0] in "(["
            if not is_marked and not self.known(last["name"]) and self._within.search(last["name"]):
                raise ValueError("it has two levels. Put a colon before the one that counts.")
            if (
                last["level"].isdigit()
                and int(last["level"])
                and last["join"].strip()[-1:] in [*"-–—"]
            ):
                raise ValueError("it can be read two ways. Write the number with + or -.")
            return self._trait(last["name"], last["level"])
        if first:
            return self._trait(first["name"], first["level"])
        if aside := re.fullmatch(r"(.*\S) ?([(\[][^()\[\]]*[)\]])", entry):
            trait = self.read(aside[1])
            return trait._replace(rest=f"{trait.rest} {aside[2]}".strip())
        return self._with_short_level(entry)

    def _with_short_level(self, entry: str) -> Trait:
        match = re.fullmatch(rf"(.*?\S)[{_JOINS}]+([^\W\d]+)", entry)
        if not match or not self.known(match[1]):
            raise ValueError("")
        start = _SHORT_LEVELS.get(match[2].lower(), match[2].lower())
        words = [word for word in self.ladder.words if start[2:] and word.lower().startswith(start)]
        trait = self._trait(match[1], words[0] if len(words) == 1 else match[2])
        return trait._replace(short=(*trait.short, (match[2], trait.level)))

    def _trait(self, written: str, level: str) -> Trait:
        name = " ".join(written.replace("’", "'").split()).strip(_JOINS.replace(".", ""))
        name = re.sub(r" (?:at|is|of)$", "", name)
        within_group = self.known(name.rpartition(":")[2].strip())  # "Body: Strength Good"
        column = self.known(name) or self.known(f"{name}.")
        if not column and within_group and within_group.field == "attributes":
            column, name = within_group, within_group.trait
        if not column and (len(name) > LONGEST_NAME or not re.search(r"[^\W\d]", name)):
            raise ValueError("")
        is_short = column and column.field == "attributes" and not known_column(self.game, name)
        return Trait(
            column or Column("skills", name),
            self.ladder.word(self._read_level(level)),
            is_known=bool(column),
            short=((name, column.trait),) if column and is_short else (),
        )

    def _read_level(self, written: str) -> int:
        text = written.replace("[", "(").replace("]", ")")
        if text[0] == "(" and not text[1].isdigit():
            text = text[1:-1]
        if turned := re.fullmatch(rf"({_SIGNED}) \(?([^()]+)\)?", text):
            text = f"{turned[2]} ({turned[1]})"
        if both := re.fullmatch(r"(.*[0-9]\)?)\s*\([0-9][^()]*\)", text):  # a number, and a cost
            text = both[1]
        try:
            return read_level(self.ladder, text)
        except ValueError:
            if (word := self._worded.match(text)) and re.search(_SIGNED, word[0]):
                raise ValueError(f"the word and the number of {quoted(written)} differ.") from None
            raise
