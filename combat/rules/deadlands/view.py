"""What each seat may see of a Deadlands table."""

from combat.rules.deadlands.chips.pot import pot
from combat.rules.deadlands.initiative import deck, turns
from combat.rules.deadlands.initiative.intents import in_words
from combat.rules.deadlands.rolls import wound_dice
from combat.rules.deadlands.ruleset import LADDER
from combat.rules.deadlands.state import Combatant, Fight, State
from combat.rules.engine.game import Facts
from combat.rules.engine.viewer import Sight, Viewer


def order(state: State) -> list[str]:
    """While cards are being chosen it is the order of joining, which gives nothing away."""
    fight = state.fight
    if fight and fight.stage == "choose":
        dealt = {who for hand in fight.hands for who in hand.members}
        return [who for who in state.combatants if who in dealt]
    return [who for _, who in turns.card_order(state)]


def _cards(fight: Fight, who: str, sight: Sight) -> Facts:
    hand = fight.hand_of(who)
    if hand is None:
        return {}
    if hand.shown:
        return {"card": hand.kept, "bust": hand.is_bust}
    facts: Facts = {"hand_size": len(hand.cards), "chosen": hand.kept is not None}
    if sight >= Sight.EVERYTHING:
        facts["hand"] = list(hand.cards)
        if hand.kept:
            facts["card"] = hand.kept
    return facts


def _weapons(one: Combatant, sight: Sight) -> Facts:
    if sight < Sight.SHEET:
        return {name: {"state": "drawn"} for name, w in one.weapons.items() if w.state == "drawn"}
    return {
        weapon.name: {"state": (carried := one.weapons[weapon.name]).state}
        | ({"loaded": carried.loaded, "shots": weapon.shots} if weapon.is_ranged else {})
        for weapon in one.sheet.weapons
    }


def describe(state: State, one: Combatant, sight: Sight) -> Facts:
    fight, sheet, clock = state.fight, one.sheet, state.setting.clock
    facts: Facts = {
        "holding": fight is not None and one.id in fight.holds,
        "weapons": _weapons(one, sight),
        **(_cards(fight, one.id, sight) if fight else {}),
    }
    if sight >= Sight.DEFENCES:
        facts["parry"] = LADDER.word(sheet.parry)
        facts["health"] = LADDER.word(sheet.attributes["Health"])
        facts["armour"] = sheet.armour
    if sight >= Sight.SHEET:
        facts["wound_dice"] = wound_dice(one)
        facts["initiative"] = LADDER.word(sheet.level("Initiative"))
        facts["pace"] = sheet.pace
        facts["overload"] = sheet.overload
        facts["keeps_best"] = one.keeps_best
        facts["scratch_heals_in"] = one.scratch_heals_at and one.scratch_heals_at - clock
        facts["healing_roll_in"] = one.healing_roll_at and one.healing_roll_at - clock
    if sight >= Sight.EVERYTHING:
        facts["chips"] = list(one.chips)
        facts["staked"] = list(one.staked)
    return facts


def describe_table(state: State, viewer: Viewer) -> Facts:
    fight, facts = state.fight, Facts()
    if viewer.is_gm:
        facts["pot"] = pot(state)
        facts["marshal_chips"] = list(state.setting.marshal_chips)
    if draft := state.setting.drafts.get(viewer.seat):
        facts["draft"] = {"cards": list(draft.cards), "further": list(draft.further)}
    if fight is None:
        return facts
    if fight.stage != "deal":
        facts["last_round_of_deal"] = max(
            fight.round, fight.dealt_in_round + state.setting.options.deal_every - 1
        )
    if viewer.is_gm:
        facts["deck"] = {"left": len(deck.pile(fight)), "reshuffle_due": fight.reshuffle_due}
    declared = fight.declaration
    if declared and viewer.sight(state.combatants[declared.who]):
        facts["declared"] = declared.who
        facts["declaration"] = {
            "intent": in_words(declared.intent, declared.text, is_aimed=bool(declared.targets)),
            "targets": [who for who in declared.targets if viewer.sight(state.combatants[who])],
            "waiting": list(declared.waiting),
        }
    return facts
