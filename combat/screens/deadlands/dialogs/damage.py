"""The Marshal deals damage that comes from no attack."""

from combat.rules.deadlands.health.damage import Damage
from combat.rules.deadlands.perception.table import Perception
from combat.rules.deadlands.ruleset import FAIR, LADDER
from combat.screens.dialog import Dialog, Request
from combat.screens.field_limits import longest
from combat.screens.payload import command
from combat.screens.shared.choices import Option, combatant_options


class DamageDialog(Dialog):
    template = "deadlands/dialogs/damage.html"
    deal = command(Damage)
    levels = LADDER.words
    usual_level = LADDER.word(FAIR)
    longest_cause = longest(Damage, "cause")
    targets: tuple[Option, ...]


def damage_dialog(request: Request[Perception]) -> DamageDialog:
    request.require_gm()
    return DamageDialog(combatant_options(request.perception))
