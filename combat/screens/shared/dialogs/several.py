"""Giving a wound or a condition to whoever is ticked."""

from dataclasses import dataclass
from typing import Any

from combat.rules.commands import several
from combat.rules.commands.conditions import USUAL_CONDITIONS
from combat.rules.fudge.track import Track
from combat.screens.dialog import Builders, Dialog, Request
from combat.screens.field_limits import bounds
from combat.screens.payload import Payload, arguments, command
from combat.screens.shared.choices import Option, combatant_options


@dataclass(frozen=True)
class WoundDialog(Dialog):
    template = "table/dialogs/wound_several.html"
    give = command(several.WoundSeveral)
    combatants: tuple[Option, ...]
    ticked: tuple[str, ...]
    track: Track

    def of_level(self, level: str) -> Payload:
        return arguments(several.WoundSeveral, level=level)


@dataclass(frozen=True)
class ConditionDialog(Dialog):
    template = "table/dialogs/condition.html"
    add = command(several.AddConditionToSeveral)
    modifier = bounds(several.AddConditionToSeveral, "modifier")
    combatants: tuple[Option, ...]
    ticked: tuple[str, ...]
    offered: dict[str, int]  # each with its modifier
    present: tuple[str, ...]  # on any of the ticked

    def pick(self, name: str) -> Payload:
        return arguments(several.AddConditionToSeveral, name=name, modifier=self.offered[name])

    def end(self, name: str) -> Payload:
        return command(several.RemoveConditionFromSeveral, cast=self.ticked, name=name)


def _chosen(request: Request[Any]) -> tuple[tuple[Option, ...], tuple[str, ...]]:
    """Everyone, with those who were picked first."""
    request.require_gm()
    ticked = tuple(request.perception.find(who).id for who in request.query.getlist("who"))
    everyone = combatant_options(request.perception)
    return tuple(sorted(everyone, key=lambda option: option[0] not in ticked)), ticked


def wound_dialog(request: Request[Any]) -> WoundDialog:
    return WoundDialog(*_chosen(request), request.perception.game.ruleset.track)


def condition_dialog(request: Request[Any]) -> ConditionDialog:
    """It offers the usual conditions, and the GM's own that are in play."""
    (everyone, ticked), cast = _chosen(request), request.perception.combatants
    in_play = {one.name: one.modifier for seen in cast.values() for one in seen.conditions}
    present = dict.fromkeys(one.name for who in ticked for one in cast[who].conditions)
    return ConditionDialog(everyone, ticked, USUAL_CONDITIONS | in_play, tuple(present))


DIALOGS: Builders = {"wound-several": wound_dialog, "condition": condition_dialog}
