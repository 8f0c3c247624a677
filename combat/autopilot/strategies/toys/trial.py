"""The scuffle that the front page offers."""

from combat.autopilot.strategies.strategy import Trial
from combat.rules.toys.state import State

# With their usual skills, these foes would hardly ever land a blow on Zoomer Rex, and would last.
_CANDLE = {"skills": {"Fence": "Superb", "Dodge": "Mediocre", "Frighten": "Fair", "Repair": "Fair"}}
_SPONGE = {"skills": {"Brawl": "Superb", "Swim": "Great", "Throw": "Good", "Block": "Mediocre"}}
_MOTH = {"skills": {"Brawl": "Great", "Dodge": "Mediocre", "Sneak": "Fair"}}


def _hint(state: State, who: str) -> str:
    fight, one = state.fight, state.combatants[who]
    if fight is None or fight.current != who:
        return "The autopilot plays the others. The log shows every roll and its working."
    if one.habit is None and not fight.spent.get(who):
        return "You have two actions. Tap the floor inside your ring to move, or attack."
    if one.wounds:
        return "A Deep wound hampers the part that it is on. A repair can take a wound off."
    return "Each foe shrugs off some kinds of damage and dreads others. A hit shows which."


TRIAL = Trial(
    title="Trouble under the bed",
    blurb="Scoot across the floor, find what each foe dreads.",
    hero="Zoomer Rex",
    setup=(
        {"do": "add_scene", "id": "bedroom", "ready_made": "The Bedroom"},
        {"do": "show_scene", "scene": "bedroom"},
        {"do": "place", "who": "zoomer-rex", "to": (54, 52)},
        {"do": "add", "ready_made": "Patience Patch", "at": (74, 55)},
        {"do": "add", "ready_made": "Birthday Candle", "sheet": _CANDLE, "at": (47, 44)},
        {"do": "add", "ready_made": "Bath Sponge", "sheet": _SPONGE, "at": (48, 58)},
        {"do": "add", "ready_made": "Clothes Moth", "sheet": _MOTH, "at": (57, 40)},
        # The visitor's two actions cannot fell three, and the ally is late, so a foe always acts.
        {"do": "start", "surprised": ("patience-patch",)},
    ),
    hint=_hint,
)
