"""Panels that ask for something other than a move: a character or a seat."""

from combat.rules.engine.perception import AnyPerception
from combat.screens.fragment import Fragment, Partial
from combat.table.seen_table import RejoinRequest


class NeedsCharacter(Partial):
    template = "table/needs_character.html"


class RejoinRequests(Fragment):
    template = "table/rejoin_requests.html"
    waiting: tuple[RejoinRequest, ...]


def needs_character(seen: AnyPerception) -> NeedsCharacter | None:
    is_without = seen.viewer.role == "player" and all(one.is_dead for one in seen.controlled)
    return NeedsCharacter() if is_without else None


def rejoin_requests(waiting: tuple[RejoinRequest, ...]) -> RejoinRequests:
    return RejoinRequests("knocks", waiting)
