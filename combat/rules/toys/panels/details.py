"""What the dialogs about one toy need beyond its entry in the view."""

from combat.rules.engine.game import Facts
from combat.rules.engine.viewer import Sight, Viewer
from combat.rules.toys.characters import skills
from combat.rules.toys.panels import jobs
from combat.rules.toys.perception.view import describe_wound
from combat.rules.toys.repairs.repair_job import DIFFICULTY, SECONDS
from combat.rules.toys.ruleset import LADDER, SKILLS
from combat.rules.toys.state import State
from combat.rules.words import duration


def details(state: State, viewer: Viewer, who: str) -> Facts:
    one = state.combatants[who]
    if viewer.sight(one) < Sight.SHEET:
        return {}
    return {
        "wounds": [
            {
                **describe_wound(wound),
                "needs": LADDER.word(DIFFICULTY[wound.level]),
                "takes": duration(SECONDS[one.sheet.level("Repairability")]),
                "menders": jobs.menders(state, one, wound, viewer),
            }
            for wound in jobs.distinct_wounds(one, viewer)
        ],
        "allowances": skills.allowances(one.sheet.skills),
        "advice": skills.advice(one.sheet.skills),
        "unlinked": list(one.sheet.missing_links()),
        "misspellings": one.sheet.misspellings(SKILLS),
    }
