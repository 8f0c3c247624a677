"""What the toy whose turn it is may do, and what is picked for it at first."""

from dataclasses import dataclass

from combat.rules.engine.advice import MoveCloser, OpenDoor, Wait
from combat.rules.engine.viewer import Viewer
from combat.rules.scenes.cover import is_worked_out
from combat.rules.toys.attacks.reach import is_from_afar
from combat.rules.toys.characters.body_parts import hurt_parts
from combat.rules.toys.perception.advice import ActionKind, advise
from combat.rules.toys.perception.repair_options import RepairInHand, can_mend, repair_in_hand
from combat.rules.toys.ruleset import LADDER
from combat.rules.toys.state import Combatant, Habit, State
from combat.rules.toys.turns import actions_left


@dataclass(frozen=True)
class AttackOption:
    name: str
    level: str  # of its skill
    type: str
    is_from_afar: bool


@dataclass(frozen=True)
class TraitOption:
    name: str
    level: str


@dataclass(frozen=True)
class ActionOptions:
    """The repairs that it could begin each need their odds, so they are asked for apart."""

    who: str
    name: str
    actions_left: int
    hurt_parts: tuple[str, ...]

    attacks: tuple[AttackOption, ...]
    inches: float
    is_cover_worked_out: bool
    traits: tuple[TraitOption, ...]
    repair_skills: tuple[str, ...]
    in_hand: RepairInHand | None

    first: ActionKind
    attack: str
    target: str  # empty if there is none to prefer
    advised: MoveCloser | OpenDoor | Wait | None


def action_options(state: State, one: Combatant, viewer: Viewer) -> ActionOptions:
    sheet, habit = one.sheet, one.habit or Habit(attack="", target="")
    in_hand, could_mend = repair_in_hand(state, one, viewer), can_mend(state, one, viewer)
    advice = advise(state, one, is_mending=bool(in_hand), could_mend=could_mend)
    return ActionOptions(
        who=one.id,
        name=one.name,
        actions_left=actions_left(state, one.id),
        hurt_parts=tuple(hurt_parts(one)),
        attacks=tuple(
            AttackOption(
                attack.name,
                LADDER.word(sheet.level(attack.skill)),
                attack.type,
                is_from_afar(attack.skill),
            )
            for attack in sheet.usable_attacks
        ),
        inches=one.inches,
        is_cover_worked_out=is_worked_out(state),
        traits=tuple(
            TraitOption(name, LADDER.word(level)) for name, level in sheet.listed_traits().items()
        ),
        repair_skills=sheet.repair_skills,
        in_hand=in_hand,
        first=advice.kind,
        attack=(sheet.attack(advice.attack or habit.attack) or sheet.usable_attacks[0]).name,
        target=advice.target or habit.target,
        advised=advice.step,
    )
