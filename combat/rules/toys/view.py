"""What each seat may see of an Accursed Toys table."""

from combat.rules.engine.game import Facts
from combat.rules.engine.viewer import Sight, Viewer
from combat.rules.fudge.track import Wound
from combat.rules.toys.attacks.damage import known_reactions
from combat.rules.toys.characters.body_parts import hurt_parts
from combat.rules.toys.repairs.repair_job import actions_needed, wound_name
from combat.rules.toys.ruleset import LADDER
from combat.rules.toys.state import Combatant, State
from combat.rules.toys.turns import actions_left


def describe_wound(wound: Wound) -> Facts:
    return {
        "level": wound.level,
        "part": wound.part,
        "type": wound.type,
        "label": wound_name(wound),
    }


def describe(state: State, one: Combatant, sight: Sight) -> Facts:
    sheet = one.sheet
    facts: Facts = {
        "actions_left": actions_left(state, one.id),
        "reactions": known_reactions(one, sight),
    }
    if sight >= Sight.DEFENCES:
        skill, level = sheet.trait(sheet.defence)
        facts["defence"] = LADDER.word(level)
        facts["defence_skill"] = skill
        facts["mobility"] = LADDER.word(sheet.level("Mobility"))
        facts["durability"] = LADDER.word(sheet.level("Durability"))
    if sight >= Sight.SHEET:
        facts["inches"] = sheet.inches
        facts["marks"] = [describe_wound(wound) for wound in one.wounds]
        facts["hurt_parts"] = hurt_parts(one)
    return facts


def describe_table(state: State, viewer: Viewer) -> Facts:
    """Repairs under way, by repairer. They are here since each concerns two toys."""
    repairs = {}
    for who, work in state.fight.work.items() if state.fight else ():
        target = state.combatants[work.target]
        if viewer.sight(state.combatants[who]) and (sight := viewer.sight(target)):
            facts: Facts = {"target": work.target, "done": work.done}
            if sight >= Sight.SHEET:
                facts["needed"] = max(actions_needed(target), work.done + 1)
                facts["wound"] = describe_wound(work.wound)
            repairs[who] = facts
    return {"repairs": repairs}
