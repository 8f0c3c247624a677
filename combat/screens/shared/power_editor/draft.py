"""Reading a draft's values one blank at a time, and adding each blank to its sentence."""

import re
from collections.abc import Sequence
from contextlib import suppress

from combat.rules.engine.fields import fold
from combat.rules.engine.game import AnyGame
from combat.rules.engine.sheet import Sheet
from combat.rules.refusal import Malformed, Refusal
from combat.rules.scenes.lengths import read_length
from combat.screens.shared.power_editor.blanks import (
    Blank,
    Block,
    Change,
    Choice,
    Sentence,
    Values,
    plain,
)

_ANOTHER = " another"  # no name starts with a space
# How a refusal names a field, such as "Effects (row 2), push", ahead of what is wrong with it.
_PATH_IN_WORDS = re.compile(r"^[\w (),]+?(?=: | must be | is too long)")


class Draft:
    """Each method that takes a sentence adds a blank to it, and returns what is in that blank."""

    def __init__(self, game: AnyGame, values: Values, owner: Sheet | None) -> None:
        self.game, self.values, self.owner = game, values, owner
        self.fault: Refusal | None = None  # the first blank that cannot be read
        self._labels: dict[str, str] = {}  # of the blanks so far, by key
        self._aliases: dict[str, str] = {}

    def choice(
        self, sentence: Sentence, key: str, label: str, choices: Sequence[Choice], usual: str = ""
    ) -> str:
        offered = [choice.value for choice in choices]
        value = next(one for one in (self.values.get(key), usual, offered[0]) if one in offered)
        self._add(sentence, Blank(key, label, value or "", "choice", tuple(choices)))
        return value or ""

    def text(
        self, sentence: Sentence, key: str, label: str, usual: str = "", hint: str = ""
    ) -> str:
        return self._needed(sentence, Blank(key, label, self.values.get(key, usual), hint=hint))

    def number(self, sentence: Sentence, key: str, label: str, usual: str) -> str:
        return self._needed(sentence, Blank(key, label, self.values.get(key, usual), "number"))

    def long_text(self, sentence: Sentence, key: str, label: str) -> str:
        self._add(sentence, Blank(key, label, value := self.values.get(key, ""), "long"))
        return value

    def length(self, sentence: Sentence, key: str, label: str, usual: float) -> float:
        """It may be typed in other units, such as 18 ft."""
        typed, units = self.number(sentence, key, label, f"{usual:g}")[:60], self.game.scale.units
        with suppress(ValueError):
            length = float(typed)
            sentence.say(units)
            return length
        if not re.search(r"[^\d\s.,/]", typed):
            sentence.say(units)
        try:
            return read_length(typed, units, key)
        except Refusal as refusal:
            self.fault = self.fault or refusal
            return usual

    def name(
        self, sentence: Sentence, key: str, label: str, choices: list[Choice], usual: str = ""
    ) -> str:
        """One of these, or any other that is typed."""
        value = self.values.get(key, usual)
        if value and value != _ANOTHER and all(value != choice.value for choice in choices):
            choices = [Choice(value, value), *choices]
        another = Choice(_ANOTHER, "Another, by name…", "…", "Any other")
        chosen = self.choice(sentence, key, label, [*choices, another], usual)
        return self.text(sentence, f"{key}.typed", label) if chosen == _ANOTHER else chosen

    def trait(
        self, sentence: Sentence, key: str, label: str, usual: str, first: Sequence[Choice] = ()
    ) -> str:
        ruleset = self.game.ruleset
        own = self.owner.listed_traits() if self.owner else {}
        taken = set(map(fold, (*ruleset.attributes, *own)))
        choices = [
            *first,
            *plain(ruleset.attributes, "Attributes"),
            *plain((name for name in own if name not in ruleset.attributes), "On this sheet"),
            *plain((name for name in ruleset.skills if fold(name) not in taken), "Skills"),
        ]
        return self.name(sentence, key, label, choices, usual)

    def clause(self, block: Block, key: str, label: str, words: str = "") -> Sentence | None:
        """An optional sentence. While it is left out, the block offers it."""
        if self.values.get(f"{key}?"):
            return block.sentence(words, Change(f"Remove: {label}", {f"{key}?": ""}))
        block.more.append(Change(label, {f"{key}?": "yes"}))
        return None

    def entries(self, key: str, most: int, usual: str = "") -> list[str]:
        """The ids in a list."""
        return [*dict.fromkeys(re.findall(r"[0-9]{1,6}", self.values.get(key, usual)))][:most]

    def adding(self, key: str, ids: list[str], label: str) -> Change:
        """The new entry's id is one that no removed entry had."""
        had = (re.match(rf"{re.escape(key)}\.([0-9]{{1,6}})", one) for one in self.values)
        last = max((int(one) for one in (*ids, *(found[1] for found in had if found))), default=-1)
        return Change(label, {key: " ".join([*ids, str(last + 1)])})

    def alias(self, path: str, key: str) -> None:
        """Says which blank holds a field of the finished power, where the two are named apart."""
        self._aliases[path] = key

    def typed_for(self, key: str) -> str:
        """The key of the blank in which a name was typed, if it was not picked from its list."""
        return f"{key}.typed" if f"{key}.typed" in self._labels else ""

    def at_blank(self, refusal: Refusal) -> Refusal:
        """The same refusal, for the blank that holds the field at fault or is nearest to it."""
        key = ""
        for step in refusal.field.split("."):
            key = f"{key}.{step}".removeprefix(".")
            key = self._aliases.get(key, key)
        while key:
            near = (one for one in self._labels if f"{one}.".startswith(f"{key}."))
            if found := self.typed_for(key) or next(near, ""):
                reason = _PATH_IN_WORDS.sub(lambda _: self._labels[found], refusal.reason)
                return type(refusal)(reason, found)
            key = key.rpartition(".")[0]
        return type(refusal)(refusal.reason)

    def _needed(self, sentence: Sentence, blank: Blank) -> str:
        self._add(sentence, blank)
        if not blank.value.strip():
            self.fault = self.fault or Malformed(f"{blank.label} is needed.", blank.key)
        return blank.value.strip()

    def _add(self, sentence: Sentence, blank: Blank) -> None:
        sentence.parts.append(blank)
        self._labels[blank.key] = blank.label
