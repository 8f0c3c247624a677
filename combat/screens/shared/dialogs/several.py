"""Giving a wound or a condition to whoever is ticked."""

from typing import Any

from combat.rules.commands import several
from combat.rules.fudge.track import Track
from combat.screens.dialog import Builders, Dialog, Request
from combat.screens.payload import Payload, arguments, command
from combat.screens.shared.choices import Option, ticked_first
from combat.screens.shared.dialogs.conditions import condition_dialog


class WoundDialog(Dialog):
    template = "table/dialogs/wound_several.html"
    give = command(several.WoundSeveral)
    combatants: tuple[Option, ...]
    ticked: tuple[str, ...]
    track: Track

    def of_level(self, level: str) -> Payload:
        return arguments(several.WoundSeveral, level=level)


def wound_dialog(request: Request[Any]) -> WoundDialog:
    request.require_gm()
    seen = request.perception
    return WoundDialog(*ticked_first(seen, request.query.getlist("who")), seen.game.ruleset.track)


DIALOGS: Builders = {"wound-several": wound_dialog, "condition": condition_dialog}
