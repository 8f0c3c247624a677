"""What the toy whose turn it is may do."""

from combat.rules.core.game import Facts
from combat.rules.core.viewer import Viewer
from combat.rules.toys.levels import LADDER
from combat.rules.toys.panels import jobs
from combat.rules.toys.parts import hurt_parts
from combat.rules.toys.sheet import USUAL_PARTS
from combat.rules.toys.state import Combatant, Habit, State


def _targets(one: Combatant, view: Facts) -> list[Facts]:
    """Standing enemies first. Where the parts are not known, the usual ones are a fair guess."""
    others = [
        {
            "id": other["id"],
            "name": other["name"],
            "likely": other["side"] != one.sheet.side and other["status"] == "up",
            "parts": list(other["sheet"]["parts"] if "sheet" in other else USUAL_PARTS),
        }
        for other in view["combatants"].values()
        if other["fighting"] and other["id"] != one.id and other["status"] != "dead"
    ]
    return sorted(others, key=lambda other: not other["likely"])


def turn(state: State, one: Combatant, viewer: Viewer, view: Facts) -> Facts:
    sheet, targets = one.sheet, _targets(one, view)
    habit = one.habit or Habit(attack="", target="")
    likely = [target["id"] for target in targets if target["likely"]]
    left = view["combatants"][one.id]["actions_left"]
    return {
        "who": one.id,
        "name": one.name,
        "key": f"{one.id}-{view['round']}-{left}",
        "actions_left": left,
        "attacks": [
            attack.model_dump() | {"level": LADDER.word(sheet.level(attack.skill))}
            for attack in sheet.usable_attacks
        ],
        "attack": (sheet.attack(habit.attack) or sheet.usable_attacks[0]).name,
        "targets": targets,
        "target": habit.target if habit.target in likely else next(iter(likely), None),
        "inches": sheet.inches,
        "on_mat": one.at is not None,
        "traits": {name: LADDER.word(level) for name, level in sheet.listed_traits().items()},
        "hurt_parts": hurt_parts(one),  # the only ones that it is worth ticking
        "patients": jobs.patients(state, one, viewer),
        "repair_skills": sheet.repair_skills,
        "work": jobs.in_hand(state, one, viewer),
        "typed_dice": state.setting.options.typed_dice,
    }
