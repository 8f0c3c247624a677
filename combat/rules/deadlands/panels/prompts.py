"""The answer to "what do I do now?" for one seat."""

from combat.rules.deadlands.initiative import deal, holds
from combat.rules.deadlands.initiative.cards import RED_JOKER, best_card, keepable
from combat.rules.deadlands.panels import ways
from combat.rules.deadlands.panels.advice import FAIR_CHANCE
from combat.rules.deadlands.panels.details import chip_saves
from combat.rules.deadlands.state import Combatant, Fight, State
from combat.rules.engine.game import Facts
from combat.rules.engine.prompts import is_own, person, standing, whose_turn
from combat.rules.engine.viewer import Viewer
from combat.rules.words import listed

_NAMED = 3  # in a headline; more are counted


def _hands(state: State, fight: Fight, viewer: Viewer) -> list[Facts]:
    hands = []
    for hand in fight.hands:
        one = state.combatants[hand.members[0]]
        is_routine = viewer.is_gm and one.seat is None and one.keeps_best and hand.kept
        if not hand.shown and viewer.controls(one) and not is_routine:
            hands.append(
                {
                    "id": one.id,
                    "name": one.name,
                    "seat": one.seat,
                    "own": is_own(viewer, one),
                    "cards": hand.cards,
                    "keepable": keepable(hand.cards),
                    "best": best_card(hand.cards) if hand.cards else None,
                    "kept": hand.kept,
                    "roll": hand.roll,
                    "keeps_best": one.keeps_best,
                }
            )
    return sorted(hands, key=lambda hand: hand["kept"] is not None)


def _holder(state: State, fight: Fight, one: Combatant, viewer: Viewer, view: Facts) -> Facts:
    hold, why_not = fight.holds[one.id], holds.why_not_interrupt(state, one.id, viewer)
    shows_odds = state.setting.options.show_odds and not why_not
    chance = holds.chance_to_interrupt(state, fight, one.id, viewer) if shows_odds else None
    is_stale = hold.ask == "not_this_round" and hold.round != fight.round
    return {
        **person(view, one.id),
        "own": is_own(viewer, one),
        "hidden": one.hidden,
        "asked": one.id in view.get("declaration", {}).get("waiting", ()),
        "why_not_interrupt": why_not,
        "why_not_step_in": holds.why_not_step_in(state, one.id),
        "free": fight.card_of(one.id) == RED_JOKER,
        "chance": chance,
        "had_better_pass": chance is not None and chance < FAIR_CHANCE,
        "odds_on": shows_odds,
        "ask": "always" if is_stale else hold.ask,
        "about": hold.about if hold.about in view["combatants"] else None,
        "enemies": [
            (other["id"], other["name"])
            for other in view["combatants"].values()
            if other["fighting"] and other["side"] != one.sheet.side and other["status"] == "up"
        ],
    }


def _declared(state: State, viewer: Viewer, view: Facts) -> Facts:
    declaration, who = view["declaration"], view["declared"]
    targets = [person(view, target) for target in declaration["targets"]]
    at = listed("you" if one["seat"] == viewer.seat else one["name"] for one in targets)
    return {
        **person(view, who),
        "words": f"{view['combatants'][who]['name']} {declaration['intent']} {at}".strip(),
        "waiting": [person(view, holder) for holder in declaration["waiting"]],
        "may_withdraw": viewer.controls(state.combatants[who]),
    }


def _headline(now: Facts, viewer: Viewer) -> tuple[str, bool]:
    """One line for the heading and the screen reader, and whether this seat is waited for."""
    if any(hand["own"] and not hand["kept"] for hand in now["hands"]) and not now["turn"]:
        return "Keep one card", True
    if now["declared"]:
        return now["declared"]["words"], any(h["own"] and h["asked"] for h in now["holders"])
    if current := now["current"]:
        return whose_turn(current, viewer), now["own"]
    if now["phase"] == "deal":
        return "A deal is due" if viewer.is_gm else "Waiting for the deal", viewer.is_gm
    if choosers := now["choosers"]:
        who = listed(choosers) if len(choosers) <= _NAMED else f"{len(choosers)} more"
        return f"Waiting for {who} to keep a card", False
    return "Nobody is standing" if now["deserted"] else "The Marshal is acting", False


def now(state: State, viewer: Viewer, view: Facts) -> Facts:
    fight, seen, current = state.fight, view["combatants"], view["current"]
    played = [one for one in state.combatants.values() if viewer.controls(one)]
    saves = [s for one in played if is_own(viewer, one) for s in chip_saves(state, one)[:1]]
    if fight is None:
        return {"phase": "idle", "gm": viewer.is_gm, "saves": saves}
    takes_turn = current and viewer.controls(state.combatants[current]) and not view["declared"]
    is_short = viewer.is_gm and fight.stage == "turns"
    prompt = {
        "phase": fight.stage,
        "gm": viewer.is_gm,
        "saves": saves,
        "why_not_deal": deal.why_not_deal(state) if viewer.is_gm else None,
        "cardless": [one.name for one in deal.without_cards(state)] if is_short else [],
        "hands": _hands(state, fight, viewer),
        "choosers": [one["name"] for one in seen.values() if one.get("chosen") is False],
        "current": current and person(view, current),
        "own": bool(current) and is_own(viewer, state.combatants[current]),
        "turn": ways.turn(state, fight, viewer, view) if takes_turn else None,
        "declared": _declared(state, viewer, view) if view["declared"] else None,
        "holders": [_holder(state, fight, o, viewer, view) for o in played if o.id in fight.holds],
        **standing(viewer, view),
    }
    prompt["headline"], prompt["call"] = _headline(prompt, viewer)
    return prompt
