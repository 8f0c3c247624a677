"""What the toy whose turn it is may do."""

from combat.rules.engine import prompts
from combat.rules.engine.game import Facts
from combat.rules.engine.viewer import Viewer
from combat.rules.toys.characters.body_parts import hurt_parts
from combat.rules.toys.characters.sheet import USUAL_PARTS
from combat.rules.toys.panels import jobs
from combat.rules.toys.panels.advice import advise
from combat.rules.toys.ruleset import LADDER
from combat.rules.toys.state import Combatant, Habit, State


def _with_parts(target: Facts, view: Facts) -> Facts:
    """Where the parts are not known, the usual ones are a fair guess."""
    seen = view["combatants"][target["id"]]
    return target | {"parts": list(seen["sheet"]["parts"] if "sheet" in seen else USUAL_PARTS)}


def turn(state: State, one: Combatant, viewer: Viewer, view: Facts) -> Facts:
    sheet, targets = (
        one.sheet,
        [_with_parts(target, view) for target in prompts.targets(one, viewer, view)],
    )
    habit = one.habit or Habit(attack="", target="")
    left = view["combatants"][one.id]["actions_left"]
    patients, work = jobs.patients(state, one, viewer), jobs.in_hand(state, one, viewer)
    advice = advise(state, one, is_mending=bool(work), could_mend=bool(patients))
    return {
        "who": one.id,
        "name": one.name,
        "key": f"{one.id}-{view['round']}",
        "actions_left": left,
        "first": advice.way,
        "advised": advice.button,
        "attacks": [
            attack.model_dump() | {"level": LADDER.word(sheet.level(attack.skill))}
            for attack in sheet.usable_attacks
        ],
        "attack": (sheet.attack(advice.attack or habit.attack) or sheet.usable_attacks[0]).name,
        "targets": targets,
        "target": prompts.first_target(targets, advice.target or habit.target),
        "inches": sheet.inches,
        "on_mat": one.at is not None,
        "traits": {name: LADDER.word(level) for name, level in sheet.listed_traits().items()},
        "hurt_parts": hurt_parts(one),  # the only ones that it is worth ticking
        "patients": patients,
        "repair_skills": sheet.repair_skills,
        "work": work,
        "typed_dice": state.setting.options.typed_dice,
    }
