"""The GM's dialogs for tracks, and for starting a chase."""

from typing import Any

from combat.rules.engine.perception import AnyPerception
from combat.rules.tracks.chases import StartChase
from combat.rules.tracks.commands import AddTrack
from combat.screens.dialog import Builders, Dialog, Request
from combat.screens.field_limits import bounds, longest
from combat.screens.game_screens import Opener
from combat.screens.payload import arguments, command
from combat.screens.shared.choices import Option, combatant_options, trait_options
from combat.screens.shared.tracks.board import ChasePiece, TrackPiece, chase_piece, track_pieces

_SPEED = ("Running", "Athletics", "Speed", "Agility", "Dexterity")  # the first that the game has


class TracksDialog(Dialog, kw_only=True):
    template = "table/tracks/dialog.html"
    is_live = True
    add = command(AddTrack)
    as_countdown = arguments(AddTrack, countdown=True)
    steps = bounds(AddTrack, "steps")
    longest_name = longest(AddTrack, "name")
    tracks: tuple[TrackPiece, ...]
    chase: ChasePiece | None
    more: tuple[Opener, ...]


class ChaseDialog(Dialog, kw_only=True):
    template = "table/tracks/start_chase.html"
    start = command(StartChase)
    lead = bounds(StartChase, "lead")
    to_go = bounds(StartChase, "to_go")
    standing: tuple[Option, ...]
    pursuer: str
    quarry: str
    traits: tuple[str, ...]
    trait: str


def rivals(seen: AnyPerception) -> tuple[tuple[Option, ...], str, str]:
    """Those who are standing, and two of them to offer first: a hero and a foe, if possible."""
    standing = tuple(each for each in combatant_options(seen) if seen.combatants[each[0]].is_up)
    cast = [seen.combatants[who] for who, _ in standing]
    first = min(cast, key=lambda one: (not one.is_hero, not one.seat), default=None)
    others = (one for one in cast if one is not first)
    second = min(others, key=lambda one: (not one.is_foe, one.is_unseen), default=None)
    return standing, first.id if first else "", second.id if second else ""


def tracks_dialog(request: Request[Any], *more: Opener) -> TracksDialog:
    """A game adds the ways to start scenes of its own."""
    request.require_gm()
    seen = request.perception
    chase = chase_piece(seen, "listed-chase")
    may_start = chase is None or chase.chase.outcome
    start = [Opener("A chase…", "chase", "Two markers, moved by opposed rolls.")]
    return TracksDialog(
        tracks=track_pieces(seen, "listed"),
        chase=chase,
        more=(*(start if may_start else ()), *more),
    )


def chase_dialog(request: Request[Any]) -> ChaseDialog:
    request.require_gm()
    seen = request.perception
    standing, hero, foe = rivals(seen)
    traits = trait_options(seen.game.ruleset, seen.combatants.values())
    sheets = [one.sheet for one in seen.combatants.values() if one.id in {hero, foe}]
    shared = (name for name in _SPEED if all(name in sheet.listed_traits() for sheet in sheets))
    trait = next(shared, "")
    return ChaseDialog(standing=standing, pursuer=hero, quarry=foe, traits=traits, trait=trait)


DIALOGS: Builders = {"tracks": tracks_dialog, "chase": chase_dialog}
