"""The plain Fudge fields of the API's view."""

from combat.rules.engine import view
from combat.rules.engine.view import Json
from combat.rules.plain_fudge.perception.seen import Seen
from combat.rules.plain_fudge.perception.table import Perception


class View(view.View[Perception, Seen]):
    def table(self) -> Json:
        return super().table() | {"settings": self.perception.settings.model_dump(mode="json")}

    def combatant(self, one: Seen) -> Json:
        seen, fields = self.perception, super().combatant(one)
        fields["has_action"], fields["has_move"] = seen.has_action(one), seen.has_move(one)
        if defences := one.defences:
            fields["defence"] = seen.game.ruleset.ladder.word(defences.level)
            fields["defence_skill"] = defences.skill
            fields["defensive_factor"] = defences.factor
            fields["shield"] = defences.shield
        if one.sheet:
            fields["yards"], fields["boost"] = one.yards, one.boost
        if offer := seen.wound_offer(one):
            fields["fresh_wound"] = {"level": offer.level, "points": offer.points}
        return fields
