"""What the editor is drawn from: blocks of sentences, with blanks to fill in."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from combat.rules.value import Value

Values = Mapping[str, str]  # a draft: what is in each blank, by its key


class Choice(NamedTuple):
    value: str
    label: str  # in the list
    words: str = ""  # in the sentence, if they differ
    group: str = ""


def plain(words: Iterable[str], group: str = "") -> list[Choice]:
    return [Choice(word, word, group=group) for word in words]


class Blank(Value):
    key: str
    label: str
    value: str
    kind: Literal["choice", "text", "number", "long"] = "text"
    choices: tuple[Choice, ...] = ()
    hint: str = ""

    @property
    def words(self) -> str:
        return next(one.words or one.label for one in self.choices if one.value == self.value)

    @property
    def groups(self) -> dict[str, list[Choice]]:
        grouped: dict[str, list[Choice]] = {}
        for choice in self.choices:
            grouped.setdefault(choice.group, []).append(choice)
        return grouped


class Change(NamedTuple):
    """A button that sets some of the draft's values."""

    label: str
    values: Values
    about: str = ""


@dataclass
class Sentence:
    parts: list[str | Blank] = field(default_factory=list)
    remove: Change | None = None

    def say(self, words: str) -> None:
        self.parts.append(words)


@dataclass
class Block:
    """A card of the editor, or one effect within it."""

    title: str = ""
    items: "list[Sentence | Block]" = field(default_factory=list)
    more: list[Change] = field(default_factory=list)  # what it could also say, kept folded
    add: Change | None = None

    def sentence(self, words: str = "", remove: Change | None = None) -> Sentence:
        self.items.append(sentence := Sentence([words] if words else [], remove))
        return sentence

    def block(self) -> "Block":
        self.items.append(block := Block())
        return block
