"""The Marshal says what the latest attack really did."""

from combat.rules.deadlands.health.damage import Overrule
from combat.rules.deadlands.perception.overruling import Ruling
from combat.rules.deadlands.perception.table import Perception
from combat.rules.value import Value
from combat.screens.dialog import Dialog, Request
from combat.screens.payload import Payload, command


class Struck(Value):
    who: str
    name: str
    blows: tuple[tuple[Ruling, ...], ...]

    def overrule(self, blow: int, ruling: Ruling) -> Payload:
        return command(Overrule, who=self.who, blow=blow, level=ruling.level)


class OverruleDialog(Dialog):
    template = "deadlands/dialogs/overrule.html"
    is_live = True
    targets: tuple[Struck, ...]


def overrule_dialog(request: Request[Perception]) -> OverruleDialog:
    """About `who`, or whoever is named at the end of a log line in `of`: the log has no ids."""
    request.require_gm()
    seen, lines = request.perception, request.query.getlist("of")
    who = request.who if request.query.get("who") else None
    named = (
        Struck(one.id, one.name, seen.rulings(one))
        for one in seen.combatants.values()
        if one.id == who or any(line.endswith(f" {one.name}") for line in lines)
    )
    return OverruleDialog(tuple(target for target in named if target.blows))
