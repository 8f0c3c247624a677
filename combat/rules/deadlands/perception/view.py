"""The Deadlands fields of the API's view."""

from combat.rules.deadlands.perception.cards import SeenHand
from combat.rules.deadlands.perception.seen import Seen, SeenWeapon
from combat.rules.deadlands.perception.table import Perception
from combat.rules.deadlands.ruleset import LADDER
from combat.rules.engine import view
from combat.rules.engine.view import Json
from combat.rules.powers.modifiers import move_under


class View(view.View[Perception, Seen]):
    def table(self) -> Json:
        seen, fields = self.perception, super().table()
        if seen.marshal_chips is not None:
            fields |= {"pot": seen.pot, "marshal_chips": list(seen.marshal_chips)}
        if duel := seen.duel:
            results = {side.who: side.result for side in duel.sides}
            steadier = duel.steadier or None
            fields["duel"] = {"stage": duel.stage, "results": results, "steadier": steadier}
        if draft := seen.draft:
            fields["draft"] = {"cards": list(draft.cards), "further": list(draft.further)}
        if last := seen.last_round_of_deal:
            fields["last_round_of_deal"] = last
        if deck := seen.deck:
            fields["deck"] = {"left": deck.left, "reshuffle_due": deck.reshuffle_due}
        if declared := seen.declaration:
            fields["declared"] = declared.who
            fields["declaration"] = {
                "intent": declared.intent,
                "targets": list(declared.targets),
                "waiting": list(declared.waiting),
            }
        return fields

    def combatant(self, one: Seen) -> Json:
        seen, fields = self.perception, super().combatant(one)
        fields["holding"] = one.id in seen.holding
        fields["weapons"] = {weapon.name: _weapon(weapon) for weapon in one.weapons}
        if hand := seen.hands.get(one.id):
            fields |= _hand(hand)
        if defences := one.defences:
            fields["parry"] = LADDER.word(defences.parry)
            fields["health"] = LADDER.word(defences.health)
            fields["armour"] = defences.armour
        if sheet := one.sheet:
            fields["wound_dice"] = one.wound_dice
            fields["initiative"] = LADDER.word(sheet.level("Initiative"))
            fields["pace"] = move_under(one.all_conditions, sheet.pace)
            fields["overload"] = sheet.overload
            fields["keeps_best"] = one.keeps_best
            fields["scratch_heals_in"] = one.scratch_heals_at and one.scratch_heals_at - seen.clock
            fields["healing_roll_in"] = one.healing_roll_at and one.healing_roll_at - seen.clock
        if one.is_controlled:
            fields["chips"] = list(one.chips or ())
            fields["staked"] = list(one.staked or ())
        return fields


def _weapon(weapon: SeenWeapon) -> Json:
    rounds = {"loaded": weapon.loaded, "shots": weapon.shots} if weapon.shots else {}
    return {"state": weapon.state, **rounds}


def _hand(hand: SeenHand) -> Json:
    if hand.is_shown:
        return {"card": hand.kept, "bust": hand.is_bust}
    fields: Json = {"hand_size": hand.size, "chosen": hand.is_chosen}
    if hand.cards is not None:
        fields["hand"] = list(hand.cards)
    if hand.kept:
        fields["card"] = hand.kept
    return fields
