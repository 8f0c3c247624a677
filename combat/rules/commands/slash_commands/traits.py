"""Which trait or level a typed roll names. One that is nearly named is asked about."""

import re
from collections.abc import Collection
from itertools import islice
from typing import NamedTuple

from combat.rules.commands.slash_commands import names
from combat.rules.engine.game import AnyGame
from combat.rules.refusal import Malformed

_MOST_WORDS_SEARCHED = 12
_WORDS = re.compile(r"[^\W\d](?:[^\s+=#,.:;!?()\d-]|[ -](?=[^\W\d]))*")
_LABEL_BEGINS = re.compile(r" (?:to|for|at|on|with|vs|versus|against|plus|minus)\b", re.IGNORECASE)


class Basis(NamedTuple):
    """What the dice are added to."""

    name: str
    is_level: bool = False


def _ask(meant: str) -> Malformed:
    how = "To roll a skill that is not on the sheet, put its name in quotes."
    return Malformed(f"Did you mean {meant}? {how}", "text")


class Traits:
    """All that a roll may name: the roller's traits, the game's other skills, and the levels."""

    def __init__(self, game: AnyGame, on_sheet: Collection[str]) -> None:
        self.ladder, self.on_sheet, self._usual = game.ruleset.ladder, on_sheet, game.ruleset.skills
        self.game = game
        self.known = [*on_sheet, *game.ruleset.ladder.words, *game.ruleset.skills]

    def read(self, text: str) -> tuple[Basis, int] | None:
        """What the text starts by naming, and where that ends."""
        if in_quotes := names.QUOTED.match(text):
            return Basis(in_quotes[1]), in_quotes.end()
        found = names.leading(text, self.known)
        if not found.names:
            return self._unlisted(text)
        name = found.names[0]
        if meant := names.near_longer(text, found, self.known):
            raise Malformed(f"Did you mean {meant}? If {name}, put # before the label.", "text")
        if name in self.on_sheet:
            return Basis(name), found.end
        if name in self.ladder.words:
            return Basis(name, is_level=True), found.end
        # The sheet may have this skill of the game's under a name of its own.
        usual = set(map(names.key, self._usual))
        own = [trait for trait in self.on_sheet if names.key(trait) not in usual]
        if meant := names.near_miss(name, own) or names.overlapping(name, own):
            raise _ask(meant)
        return Basis(name), found.end

    def _unlisted(self, text: str) -> tuple[Basis, int] | None:
        words = _WORDS.match(text)
        if words is None:
            return None
        name = _LABEL_BEGINS.split(words[0])[0]
        meant = names.near_start(text, self.on_sheet) or names.near_start(name, self.known)
        for word in islice(re.finditer(r"[^\W\d]+", text), _MOST_WORDS_SEARCHED):
            meant = meant or next(
                iter(names.leading(text[word.start() :], self.on_sheet).names), ""
            )
            if word.start() < len(name):
                meant = meant or names.near_miss(word[0], [*self.on_sheet, *self.ladder.words])
                meant = meant or names.overlapping(word[0], self.on_sheet)
        if meant:
            raise _ask(meant)
        return Basis(name), len(name)
