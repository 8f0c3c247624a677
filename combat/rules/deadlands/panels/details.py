"""What the dialogs about one combatant need beyond its entry in the view."""

from combat.rules.core.game import Facts
from combat.rules.core.viewer import Viewer
from combat.rules.deadlands import chips, drawing
from combat.rules.deadlands.damage import label_of
from combat.rules.deadlands.levels import TRACK
from combat.rules.deadlands.panels.ways import patients
from combat.rules.deadlands.state import Combatant, State


def chip_saves(state: State, one: Combatant) -> list[Facts]:
    """Each fresh wound, worst first, with what each chip in hand would make of it."""
    if not (one.blows and (purse := chips.purse(state, one))):
        return []
    fresh = chips.fresh_blows(state, one)
    return [
        {
            "who": one.id,
            "name": one.name,
            "blow": index,
            "wound": label_of(blow.dealt),
            "landed": label_of(blow.landed),
            "is_scratch": blow.landed == "scratch",
            "is_grave": one.seat is not None and TRACK.is_disabling(blow.landed),
            "chips": {chip: label_of(chips.softened(blow, chip)) for chip in purse},
        }
        for index, blow in sorted(fresh, key=lambda pair: -TRACK.rank(pair[1].landed or "scratch"))
    ]


def details(state: State, viewer: Viewer, who: str) -> Facts:
    one = state.combatants[who]
    if not viewer.controls(one):
        return {}
    return {
        "purse": chips.purse(state, one),
        "saves": chip_saves(state, one),
        "blows": [blow.dealt for blow in one.blows] if viewer.is_gm else [],
        "usual_boxes": one.sheet.usual_boxes,
        "patients": patients(state, viewer),
        "weapons": {
            weapon.name: {
                "draw": drawing.why_not_draw(state, who, weapon),
                "reload": drawing.why_not_reload(state, who, weapon),
                "put_away": drawing.why_not_put_away(state, who, weapon),
            }
            for weapon in one.sheet.weapons
        },
    }
