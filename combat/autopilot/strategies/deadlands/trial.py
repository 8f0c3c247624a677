"""The gunfight that the front page offers."""

from combat.autopilot.strategies.strategy import Trial
from combat.rules.deadlands.state import State

# A third target, so that the fight outlasts the heroes' free shots, and too poor a shot to tip it.
_GREENHORN = {"name": "Greenhorn", "skills": {"Shootin'": "Terrible", "Initiative": "Good"}}
_SURPRISED = ("teo-arriaga", "bandit", "hired-gun", "greenhorn")


def _hint(state: State, who: str) -> str:
    fight, one = state.fight, state.combatants[who]
    if fight is None or fight.stage != "turns":
        if fight and fight.round == 1:
            return "You have the drop on them, so this round is yours. After it, high cards lead."
        return "High cards act first, and yours stands for three rounds."
    if fight.declaration and who in fight.declaration.waiting:
        return "You held your action, so you may try to cut in before the dice fall."
    if fight.current != who:
        return "The autopilot plays the others. The log shows every roll and its working."
    if fight.turns[-1].quick_drawn:
        return "Your gun is out in time. More shots give more chances, but each is wilder."
    if fight.turns[-1].spent:
        return "That was this turn's action. End the turn."
    if all(weapon.state != "drawn" for weapon in one.weapons.values()):
        return "Your gun is in its holster. Make a Quick Draw, and you can still fire this turn."
    return "The bar shows your exact odds. Try a called shot, or Hold to interrupt someone later."


TRIAL = Trial(
    title="Showdown on Main Street",
    blurb="Keep a card, draw fast, shoot first.",
    hero="Cora Vance",
    setup=(
        {"do": "set_options", "options": {"auto_deal": True}},
        {"do": "add_scene", "id": "street", "ready_made": "Main Street"},
        {"do": "show_scene", "scene": "street"},
        {"do": "place", "who": "cora-vance", "to": (14, 18.5)},
        {"do": "add", "ready_made": "Teo Arriaga", "at": (11, 16)},
        {"do": "add", "ready_made": "Bandit", "at": (20.4, 22.8)},  # behind a trough
        {"do": "add", "ready_made": "Hired Gun", "at": (20, 14.6)},
        {"do": "add", "ready_made": "Bandit", "sheet": _GREENHORN, "at": (31.5, 18.5)},
        # Everyone else is surprised, so the first turn is the visitor's whatever the cards.
        {"do": "start", "deal": True, "surprised": _SURPRISED},
    ),
    hint=_hint,
)
