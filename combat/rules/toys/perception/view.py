"""The Accursed Toys fields of the API's view."""

from combat.rules.engine import view
from combat.rules.engine.view import Json
from combat.rules.fudge.track import Wound
from combat.rules.powers.modifiers import move_under
from combat.rules.toys.perception.seen import Seen
from combat.rules.toys.perception.table import Perception, SeenRepair
from combat.rules.toys.repairs.repair_job import wound_name
from combat.rules.toys.ruleset import LADDER


class View(view.View[Perception, Seen]):
    def table(self) -> Json:
        repairs = {who: _repair(repair) for who, repair in self.perception.repairs.items()}
        return super().table() | {"repairs": repairs}

    def combatant(self, one: Seen) -> Json:
        fields = super().combatant(one)
        fields["actions_left"] = self.perception.actions_left(one)
        fields["reactions"] = one.reactions
        if defences := one.defences:
            fields["defence"] = LADDER.word(defences.level)
            fields["defence_skill"] = defences.skill
            fields["mobility"] = LADDER.word(defences.mobility)
            fields["durability"] = LADDER.word(defences.durability)
        if one.sheet:
            fields["inches"] = move_under(one.all_conditions, one.sheet.inches)
            fields["marks"] = [describe_wound(wound) for wound in one.wounds or ()]
            fields["hurt_parts"] = one.hurt_parts
        return fields


def describe_wound(wound: Wound) -> Json:
    return {
        "level": wound.level,
        "part": wound.part,
        "type": wound.type,
        "label": wound_name(wound),
    }


def _repair(repair: SeenRepair) -> Json:
    fields: Json = {"target": repair.target, "done": repair.done}
    if repair.wound:
        fields |= {"needed": repair.needed, "wound": describe_wound(repair.wound)}
    return fields
