"""What the dialogs about one combatant need beyond its entry in the view."""

from combat.rules.deadlands.attacks import weapon_handling
from combat.rules.deadlands.chips import fate_chips
from combat.rules.deadlands.health.blows import Change, fresh_blows
from combat.rules.deadlands.health.damage import label_of, marks_in_words, overruled
from combat.rules.deadlands.ruleset import TRACK
from combat.rules.deadlands.state import Combatant, State
from combat.rules.engine.game import Facts
from combat.rules.engine.viewer import Viewer


def _result(change: Change) -> str:
    rest = marks_in_words([blow.landed for blow in change.rest if blow.landed])
    return label_of(change.now) + (f", then {rest} from later shots" if rest else "")


def chip_saves(state: State, one: Combatant) -> list[Facts]:
    """Each fresh wound, worst first, with what each chip that would help makes of it."""
    if not (one.blows and (purse := dict.fromkeys(fate_chips.purse(state, one)))):
        return []
    return [
        {
            "who": one.id,
            "name": one.name,
            "blow": index,
            "wound": label_of(blow.dealt),
            "landed": label_of(blow.landed),
            "is_scratch": blow.landed == "scratch",
            "is_grave": one.seat is not None and TRACK.is_disabling(blow.landed),
            "chips": offers,
        }
        for index, blow in fresh_blows(state, one).items()
        if (offers := {c: _result(to) for c in purse if (to := fate_chips.softened(one, index, c))})
    ]


def _overrulings(one: Combatant, index: int) -> Facts:
    """The words on each level's button, which say so if the track would show something else."""
    labels = {}
    for level in (None, *TRACK.levels):
        label, result = label_of(level), _result(overruled(one, index, level))
        said = label if result == label else f"{label}: marks {result}"
        labels[level or "none"] = said[0].upper() + said[1:]
    return labels


def details(state: State, viewer: Viewer, who: str) -> Facts:
    one = state.combatants[who]
    if not viewer.controls(one):
        return {}
    return {
        "purse": fate_chips.purse(state, one),
        "saves": chip_saves(state, one),
        "blows": [blow.dealt for blow in one.blows] if viewer.is_gm else [],
        "overrulings": [_overrulings(one, n) for n in range(len(one.blows)) if viewer.is_gm],
        "recovers": {
            chip: len(fate_chips.recovered(one, chip)) for chip in fate_chips.purse(state, one)
        },
        "usual_boxes": one.sheet.usual_boxes,
        "weapons": {
            weapon.name: {
                "draw": weapon_handling.why_not_draw(state, who, weapon),
                "reload": weapon_handling.why_not_reload(state, who, weapon),
                "put_away": weapon_handling.why_not_put_away(state, who, weapon),
            }
            for weapon in one.sheet.weapons
        },
    }
