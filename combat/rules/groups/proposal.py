"""A plan as the GM sees it before the press: where each member would go, and its chances."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING

from combat.rules.chance import Script
from combat.rules.engine.group_plan import Step
from combat.rules.engine.play import AnyPlay, AnyState, Play
from combat.rules.engine.scene import Point
from combat.rules.engine.sides import enemies
from combat.rules.engine.viewer import FORECASTER
from combat.rules.groups.powers import tactics_for
from combat.rules.groups.steps import actions_of
from combat.rules.groups.targets import members_to_play, proposed_steps
from combat.rules.powers.commands import Use
from combat.rules.powers.modifiers import is_stunned
from combat.rules.powers.preview import PowerPreview
from combat.rules.powers.resolving import some_names
from combat.rules.scenes.cover import LEVELS, is_worked_out
from combat.rules.scenes.doors import SetDoor

if TYPE_CHECKING:
    from combat.rules.engine.game import AnyGame


@dataclass(frozen=True)
class MemberPlan:
    who: str
    proposed: Step
    step: Step  # with the GM's changes
    to: Point | None  # where its moves end, if it moves
    way: tuple[Point, ...]  # from where it stands to there
    doings: tuple[str, ...]  # besides moving
    attacks: bool
    chance: Fraction | None  # to hit
    terms: tuple[str, ...]  # such as the range and the cover
    has_powers: bool = False
    power: str = ""  # that it would use
    is_stunned: bool = False


@dataclass(frozen=True)
class Proposal:
    members: tuple[MemberPlan, ...]
    cover: Mapping[str, int]  # for each possible target, as the table remembers it
    cover_words: tuple[str, ...]  # by level, if any can be stated
    is_cover_worked_out: bool


def cover_words(game: "AnyGame", state: AnyState) -> tuple[str, ...]:
    return LEVELS if is_worked_out(state) else game.groups.cover_words


def _with_power(play: AnyPlay, plan: MemberPlan, use: Use) -> MemberPlan:
    """Its chance is that it does something to the target, or else to the first one caught."""
    preview = use.preview(play)
    caught = preview.caught if isinstance(preview, PowerPreview) else ()
    names = some_names([play.combatants[who].name for who in caught if who != use.who])
    odds = {each.who: each.chance for each in preview.odds}
    chance = next((odds[who] for who in (plan.step.target, *caught) if who in odds), None)
    return replace(
        plan,
        doings=(*plan.doings, f"uses {use.power}" + (f" on {names}" if names else "")),
        attacks=plan.step.target in caught,
        chance=chance if play.setting.options.show_odds else None,
        power=use.power,
    )


def _rehearsed(play: AnyPlay, who: str, proposed: Step, step: Step) -> MemberPlan:
    if is_stunned(play.combatants[who]):
        return MemberPlan(who, proposed, step, None, (), (), False, None, (), is_stunned=True)
    if play.running.current != who:
        play.game.turns.give_turn(play, who)
    has_powers, use = bool(tactics_for(play.game, play.combatants[who])), None
    start, doings, aim = play.combatants[who].at, [], None
    way = [start] if start else []
    for action in actions_of(play, who, {who: step}):
        if isinstance(action, Use):
            use = action
            break
        way += action.preview(play).way[1:] if action.do == "move" else ()
        words, needs_dice = play.game.groups.rehearse(play, action)
        words = "opens a door" if isinstance(action, SetDoor) else words
        doings += [words] if words else []
        if needs_dice:
            aim = next(action.aims(play, [step.target or ""]), None)
            break
    end = play.combatants[who].at
    chance = aim.chance if aim and play.setting.options.show_odds else None
    to, terms = None if end == start else end, aim.terms if aim else ()
    attacks = aim is not None
    plan = MemberPlan(
        who, proposed, step, to, tuple(way), tuple(doings), attacks, chance, terms, has_powers
    )
    return _with_power(play, plan, use) if use else plan


def propose(
    game: "AnyGame", state: AnyState, changes: Mapping[str, Step], cover: Mapping[str, int]
) -> Proposal | None:
    """The table's steps, but for those that the GM has changed. A change moves nobody else's."""
    if not (members := members_to_play(game, state)):
        return None
    usual = {foe.id: game.groups.cover_of(state, foe) for foe in enemies(state, members[0])}
    play = Play(game, state, FORECASTER, Script(), {})
    game.groups.set_cover(play, {who: level for who, level in cover.items() if who in usual})
    plans = []
    for who, proposed in proposed_steps(game, state, members).items():
        step = changes.get(who, proposed)
        is_stale = step.target is not None and step.target not in usual
        plans.append(_rehearsed(play, who, proposed, proposed if is_stale else step))
    return Proposal(tuple(plans), usual, cover_words(game, state), is_worked_out(state))
