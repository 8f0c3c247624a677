"""Panels that ask for something other than a move: a character, a seat, an encounter's cast."""

from dataclasses import dataclass

from combat.rules.engine.perception import AnyPerception
from combat.screens.fragment import Fragment, Partial
from combat.screens.shared.extra_dialogs import offers
from combat.table.seen_table import AnySeenTable, RejoinRequest


@dataclass(frozen=True)
class NeedsCharacter(Partial):
    template = "table/needs_character.html"


@dataclass(frozen=True)
class RejoinRequests(Fragment):
    template = "table/rejoin_requests.html"
    waiting: tuple[RejoinRequest, ...]


@dataclass(frozen=True)
class Preparing(Partial):
    template = "table/preparing.html"
    home: str
    notes: str
    has_cast: bool
    may_forecast: bool


def needs_character(seen: AnyPerception) -> NeedsCharacter | None:
    is_without = seen.viewer.role == "player" and all(one.is_dead for one in seen.controlled)
    return NeedsCharacter() if is_without else None


def rejoin_requests(waiting: tuple[RejoinRequest, ...]) -> RejoinRequests:
    return RejoinRequests("knocks", waiting)


def preparing(table: AnySeenTable) -> Preparing | None:
    if not table.is_encounter:
        return None
    has_cast = bool(table.perception.combatants)
    may_forecast = has_cast and offers(table.perception.game, "forecast")
    return Preparing(table.home, table.note.text, has_cast, may_forecast)
