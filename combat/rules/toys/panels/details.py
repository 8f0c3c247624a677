"""What the dialogs about one toy need beyond its entry in the view."""

from combat.rules.engine.game import Facts
from combat.rules.engine.viewer import Sight, Viewer
from combat.rules.toys.characters import skills
from combat.rules.toys.ruleset import SKILLS
from combat.rules.toys.state import State


def details(state: State, viewer: Viewer, who: str) -> Facts:
    one = state.combatants[who]
    if viewer.sight(one) < Sight.SHEET:
        return {}
    return {
        "allowances": skills.allowances(one.sheet.skills),
        "advice": skills.advice(one.sheet.skills),
        "unlinked": list(one.sheet.missing_links()),
        "misspellings": one.sheet.misspellings(SKILLS),
    }
