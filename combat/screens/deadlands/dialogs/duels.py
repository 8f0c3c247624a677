"""Calling a duel, and a duellist's roll with all of its options."""

from combat.rules.deadlands.duels import DuelRoll, StartDuel
from combat.rules.deadlands.perception.table import Perception
from combat.screens.deadlands.dialogs.rolls import RollOptions, stakes
from combat.screens.deadlands.duel import STAGES
from combat.screens.dialog import Builders, Dialog, Request
from combat.screens.field_limits import bounds
from combat.screens.game_screens import Opener
from combat.screens.payload import Payload, command
from combat.screens.shared.choices import Option
from combat.screens.shared.tracks.dialogs import TracksDialog, rivals, tracks_dialog


class DuelDialog(Dialog):
    template = "deadlands/dialogs/duel.html"
    start = command(StartDuel)
    standing: tuple[Option, ...]
    first: str
    second: str


class DuelRollDialog(Dialog, kw_only=True):
    template = "deadlands/dialogs/duel_roll.html"
    is_live = True
    modifier = bounds(DuelRoll, "modifier")
    title: str
    roll: Payload
    guns: tuple[str, ...]  # to choose among
    options: RollOptions
    has_typed_dice: bool


class NoDuel(Dialog):
    """It may end while a duellist's options are open."""

    template = "deadlands/dialogs/no_duel.html"


def _tracks(request: Request[Perception]) -> TracksDialog:
    seen = request.perception
    duel = Opener("A duel…", "duel", "A stare-down, and then the draw.")
    return tracks_dialog(request) if seen.is_fight or seen.duel else tracks_dialog(request, duel)


def _duel(request: Request[Perception]) -> DuelDialog:
    request.require_gm()
    standing, first, second = rivals(request.perception)
    return DuelDialog(standing, first, second)


def _duel_roll(request: Request[Perception]) -> Dialog:
    seen = request.perception
    one = seen.find(request.controlled)
    if (duel := seen.duel) is None:
        return NoDuel()
    return DuelRollDialog(
        title=f"{STAGES[duel.stage]}: {one.name}",
        roll=command(DuelRoll, who=one.id, stage=duel.stage),
        guns=seen.duelling_guns(one) if duel.stage == "draw" else (),
        options=RollOptions(stakes(request), has_difficulty=False),
        has_typed_dice=seen.options.typed_dice,
    )


DIALOGS: Builders = {"tracks": _tracks, "duel": _duel, "duel-roll": _duel_roll}
