"""The skirmish that the front page offers."""

from combat.autopilot.strategies.plain_fudge.fudge_points import on_wound
from combat.autopilot.strategies.strategy import Trial
from combat.rules.plain_fudge.state import State

# With their usual skills these foes would lose nearly always, and slowly.
_BRIGAND = {"skills": {"Club": "Great", "Throwing": "Fair", "Dodge": "Poor"}}
_CHIEF = {"skills": {"Axe": "Legendary", "Dodge": "Mediocre"}, "fudge_points": 0}
_ARCHER = {"skills": {"Bow": "Superb", "Knife": "Fair", "Dodge": "Poor"}}


def _hint(state: State, who: str) -> str:
    fight, one = state.fight, state.combatants[who]
    if on_wound(state, one):
        gain = "make that wound lighter" if one.is_up else "save you"
        return f"Your Fudge points can {gain}, if you spend them now."
    if fight is None or fight.current != who:
        return "The autopilot plays the others. The log shows every roll and its working."
    if who in fight.acted:
        return "That was this turn's action. End the turn."
    if not one.last_weapon and who not in fight.moved:
        return "You have a move and an action. Tap the floor inside your ring to move, or attack."
    return "The bar shows your exact odds. The more you win the roll by, the worse the wound."


TRIAL = Trial(
    title="The toll at the bridge",
    blurb="Sword and spell, and a Fudge point when it hurts.",
    hero="Sellsword",
    setup=(
        {"do": "add_scene", "id": "bridge", "ready_made": "The Toll Tower"},
        {"do": "show_scene", "scene": "bridge"},
        {"do": "place", "who": "sellsword", "to": (11.5, 16.5)},
        {"do": "add", "ready_made": "Hedge Wizard", "at": (7.5, 16.5)},
        {"do": "add", "ready_made": "Brigand", "sheet": _BRIGAND, "at": (14.8, 16.6)},
        {"do": "add", "ready_made": "Brigand Chief", "sheet": _CHIEF, "at": (21, 16)},
        {"do": "add", "ready_made": "Brigand Archer", "sheet": _ARCHER, "at": (16.4, 11.2)},
        {"do": "start"},  # nobody is more agile than the visitor, who joined first
    ),
    hint=_hint,
)
