"""Whom a whisper is for. Where there is any doubt, it goes to nobody."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from combat.rules.commands.slash_commands import names
from combat.rules.commands.slash_commands.keyboards import plain
from combat.rules.engine.game import AnyGame
from combat.rules.engine.lookalikes import visible
from combat.rules.engine.play import AnyState
from combat.rules.engine.viewer import Viewer
from combat.rules.refusal import Malformed
from combat.rules.words import listed, quoted

_HOW = "Name a player or a character and then the message, as in /w GM I pocket the key."
_AFTER_NAME = re.compile(r"\s*[:,]\s*|\s+|$")
_AFTER_QUOTES = re.compile(r"\s*[:,]?\s*")

# The W key types these letters on Russian, Greek, Hebrew, Arabic, Korean and Thai keyboards.
_W = r"[w\u0446\u03c2\u05f3\u0635\u3148\u0e44]"
_WHISPER = rf"(?:{_W}|wh?isp\w*)"
_PRIVATE = rf"(?:{_WHISPER}|tell|msg|pm|dm|secret)"
_SLASH = r"[/\\|]"
_NEAR_SLASH = r"[.,;:!?7&+=_<>#@`'-]"  # what its key, or the next one, types on some keyboard
_WHISPER_TO_ANYONE = re.compile(
    rf"^\W{{0,9}}{_SLASH}\W{{0,9}}{_PRIVATE}\b|^{_NEAR_SLASH}{_W}\s"
    rf"|(?<![\w/\\]){_SLASH}{_WHISPER}\s",
    re.IGNORECASE,
)
_WHISPER_IF_NAMED = [
    re.compile(rf"{start}[\s:,/\\@\"]*(?:to\s+)?", re.IGNORECASE)
    for start in (
        rf"(?:{_NEAR_SLASH}\s?)?{_WHISPER}\b",
        rf"{_NEAR_SLASH}{_PRIVATE}\b",
        rf"{_SLASH}+\s*\w+",
        rf"(?:{_SLASH}+|{_NEAR_SLASH}){_W}",
        rf"{_SLASH}+",
    )
]


@dataclass
class Listeners:
    """The names by which one sender can reach a seat."""

    game: AnyGame
    state: AnyState
    sender: Viewer
    seats: Mapping[str, Viewer]

    @cached_property
    def _titles(self) -> list[str]:
        return ["GM", self.game.wording.gm]

    @cached_property
    def _full_names(self) -> dict[str, set[str]]:
        """The seats that answer to each name. A character with no player has the seat ""."""
        named = [(seat.name, seat.seat) for seat in self.seats.values()]
        cast = self.state.combatants.values()
        named += [(one.name, one.seat or "") for one in cast if self.sender.sight(one)]
        seats: dict[str, set[str]] = {}
        for name, seat in named:
            seats.setdefault(name, set()).add(seat)
        return seats

    @cached_property
    def all_names(self) -> list[str]:
        return [*self._titles, *self._full_names, *(name.split()[0] for name in self._full_names)]

    def _seats_called(self, written: str) -> set[str]:
        """A title is always the GM's, and a full name comes before a first name."""
        wanted = names.key(written)
        if wanted in map(names.key, self._titles):
            gms = (seat for seat in self.seats.values() if seat.is_gm)
            return {min(gms, key=lambda gm: gm.seat == self.sender.seat).seat}
        known = self._full_names.items()
        full = [seats for name, seats in known if names.key(name) == wanted]
        first = [seats for name, seats in known if names.key(name.split()[0]) == wanted]
        return set().union(*(full or first))

    def _unknown(self, text: str) -> Malformed:
        near = names.near_start(text, self.all_names)
        return Malformed(f"Nobody heard that. {f'Did you mean {near}?' if near else _HOW}", "text")

    def _unquoted_name(self, text: str) -> tuple[str, int]:
        """The name that the text starts with, and where the message begins."""
        found = names.leading(text, self.all_names)
        gap = _AFTER_NAME.match(text, found.end)
        if not (found.names and gap):
            raise self._unknown(text)
        name = found.names[0]
        if not gap[0].strip():  # with no colon, the name's end is a matter of opinion
            title = next(iter(names.leading(text, self._titles).names), None)
            rival = title or names.near_longer(text, found, self._full_names)
            if rival and self._seats_called(rival) != self._seats_called(name):
                raise Malformed(
                    f"Is that for {rival} or for {name}? Put a colon after the name.", "text"
                )
        return name, gap.end()

    def addressed(self, written: str) -> tuple[Viewer, str]:
        """The seat that the text starts by naming, and the message."""
        if not names.leading(plain(written), self.all_names).names:
            written = written.removeprefix("@")
        text = plain(written)
        if in_quotes := names.QUOTED.match(text):
            gap = _AFTER_QUOTES.match(text, in_quotes.end())
            name, start = in_quotes[1], gap.end() if gap else in_quotes.end()
        else:
            name, start = self._unquoted_name(text)
        seats = self._seats_called(name)
        if not seats:
            raise self._unknown(name)
        if len(seats) > 1:
            whose = (self.seats[s].name if s in self.seats else "a character" for s in seats)
            raise Malformed(
                f"{quoted(name)} could be {listed(sorted(whose), 'or')}. Give a full name, or"
                " pick from the list beside Send.",
                "text",
            )
        listener = self.seats.get(seats.pop())
        if listener is None:
            raise Malformed(f"{name} has no player. Whisper to the GM, with /w GM.", "text")
        if not written[start:].strip():
            raise Malformed(f"Add the message for {listener.name}.", "text")
        return listener, written[start:]


def looks_like_whisper(written: str, listeners: Listeners) -> bool:
    """Of a line that is no slash command: whether it was probably meant for one person."""
    text = plain(visible(written)).strip()
    if _WHISPER_TO_ANYONE.search(text):
        return True
    openings = (opening.match(text) for opening in _WHISPER_IF_NAMED)
    return any(names.near_start(text[o.end() :], listeners.all_names) for o in openings if o)
