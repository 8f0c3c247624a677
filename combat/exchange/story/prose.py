"""Gathering sentences into paragraphs, so that what happened ten times is said once."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from combat.rules.words import listed
from combat.screens.shared.story import Block

_MOST_NAMED = 6
_FEWEST_COUNTED = 3  # of one name, such as Bandit 1, 2 and 3
_MOST_QUOTES = 3
_SENTENCES_IN_A_PARAGRAPH = 5
_NUMBER = re.compile(r" \d+$")


def named(names: Iterable[str]) -> str:
    stems = {name: _NUMBER.sub("", name) for name in names}
    alike = Counter(stems.values())
    shown = Counter(stem if alike[stem] >= _FEWEST_COUNTED else one for one, stem in stems.items())
    words = [f"{name} ×{count}" if count > 1 else name for name, count in shown.items()]
    if len(words) > _MOST_NAMED:
        words[_MOST_NAMED - 1 :] = [f"{sum(list(shown.values())[_MOST_NAMED - 1 :])} others"]
    return listed(words)


@dataclass
class Several:
    """Those who did the same thing."""

    verbs: tuple[str, str]  # of one, and of several
    names: dict[str, None] = field(default_factory=dict)

    def __str__(self) -> str:
        are_several = len(self.names) > 1 or any(" ×" in name for name in self.names)
        return f"{named(self.names)} {self.verbs[are_several]}" if self.names else ""


@dataclass
class Deeds:
    """All that one fighter or power did. Each verb has `{}` for those it was done to."""

    doer: str
    otherwise: str = ""  # the sentence if it did nothing to anyone
    done: dict[str, dict[str, None]] = field(default_factory=dict)

    def __str__(self) -> str:
        deeds = [verb.replace("{}", named(to), 1) for verb, to in self.done.items() if to]
        if len(deeds) > 1:
            return f"{self.doer} {', '.join(deeds[:-1])}, and {deeds[-1]}"
        return f"{self.doer} {deeds[0]}" if deeds else self.otherwise


Part = Block | Several | Deeds | str


def _stopped(words: str) -> str:
    words = " ".join(words.split())
    return words if words.rstrip('”"').endswith((".", "!", "?", "…")) else f"{words}."


class Prose:
    """Its parts are in the order in which each was last put."""

    def __init__(self) -> None:
        self.parts: dict[Hashable, Part] = {}

    def put(self, key: Hashable, part: Part) -> None:
        self.parts.pop(key, None)
        self.parts[key] = part

    def say(self, sentence: str) -> None:
        self.put(sentence, sentence)

    def count_in(self, names: Iterable[str], one: str, several: str) -> Several:
        """They join the sentence before, if it says the same of others."""
        last = next(reversed(self.parts.values()), None)
        if not (isinstance(last, Several) and last.verbs == (one, several)):
            self.put(object(), last := Several((one, several)))
        last.names |= dict.fromkeys(names)
        return last

    def deeds_of(self, doer: str) -> Deeds:
        """They move to the end, so that nobody seems to act after their own fall."""
        found = self.parts.get((Deeds, doer))
        self.put((Deeds, doer), deeds := found if isinstance(found, Deeds) else Deeds(doer))
        return deeds

    def _kept(self) -> Iterator[Block | str]:
        """Of all that was said in character, only the longest lines."""
        blocks = (part for part in self.parts.values() if isinstance(part, Block))
        quotes = sorted((one for one in blocks if one.kind == "quote"), key=lambda q: -len(q.text))
        for part in self.parts.values():
            if not isinstance(part, Block):
                yield from filter(None, [str(part)])
            elif part.kind != "quote" or part in quotes[:_MOST_QUOTES]:
                yield part

    def blocks(self, opening: Iterable[str] = (), ending: Iterable[str] = ()) -> Iterator[Block]:
        parts = filter(None, (*opening, *self._kept(), *ending))
        for is_block, run in groupby(parts, lambda part: isinstance(part, Block)):
            if is_block:
                yield from (part for part in run if isinstance(part, Block))
                continue
            sentences = [_stopped(str(part)) for part in run]
            paragraphs = -(-len(sentences) // _SENTENCES_IN_A_PARAGRAPH)
            size = -(-len(sentences) // paragraphs)
            for start in range(0, len(sentences), size):
                yield Block("paragraph", " ".join(sentences[start : start + size]))
