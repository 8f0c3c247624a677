"""The scuffle that the front page offers."""

from combat.autopilot.strategies.strategy import Trial
from combat.rules.toys.state import State

# With their usual skills, these foes would hardly ever land a blow on Zoomer Rex.
_CANDLE_SKILLS = {"Fence": "Superb", "Dodge": "Fair", "Frighten": "Fair", "Repair": "Fair"}
_SPONGE_SKILLS = {"Brawl": "Great", "Swim": "Great", "Throw": "Good", "Block": "Fair"}


def _hint(state: State, who: str) -> str:
    fight, one = state.fight, state.combatants[who]
    if fight is None or fight.current != who:
        return "The autopilot plays the others. The log shows every roll and its working."
    if one.habit is None and not fight.spent.get(who):
        return "You have two actions. Tap the mat inside your ring to move, or attack."
    if one.wounds:
        return "A Deep wound hampers the part that it is on. A repair can take a wound off."
    return "Each foe shrugs off some kinds of damage and dreads others. A hit shows which."


TRIAL = Trial(
    title="Trouble under the bed",
    blurb="Scoot across the floor, find what each foe dreads.",
    hero="Zoomer Rex",
    setup=(
        {"do": "add", "ready_made": "Patience Patch"},
        {"do": "add", "ready_made": "Birthday Candle", "sheet": {"skills": _CANDLE_SKILLS}},
        {"do": "add", "ready_made": "Bath Sponge", "sheet": {"skills": _SPONGE_SKILLS}},
        {"do": "lay_mat"},
        {"do": "start"},
    ),
    hint=_hint,
)
