"""The action bar's tab for playing a whole group: the plan, with all that the GM may change."""

import json
from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from combat.rules.commands.group_turn import PlayGroup
from combat.rules.engine.fields import read
from combat.rules.engine.group_plan import Step
from combat.rules.engine.perception import AnyPerception
from combat.rules.groups.proposal import MemberPlan, Proposal
from combat.rules.refusal import Malformed
from combat.rules.scenes.geometry.ways import Way
from combat.rules.words import listed
from combat.screens.dialog import Builders, Dialog, OnDemand, Request
from combat.screens.payload import command
from combat.screens.shared.action_tabs import ActionTab
from combat.screens.shared.face import Face, face_of
from combat.screens.shared.groups import GroupButtons, group_buttons

_IN_WORDS = dict(enumerate(("three", "four", "five", "six", "seven", "eight", "nine", "ten"), 3))
_POWERS = (("", "Use powers"), ("false", "No powers"))


class Choice(NamedTuple):
    """One field of the plan. The page sends back only those that differ from `proposed`."""

    name: str
    options: tuple[tuple[str, str], ...]  # each a value and its label
    value: str
    proposed: str


class MemberRow(NamedTuple):
    who: str
    name: str
    face: Face
    words: str
    chance: Fraction | None
    target: Choice
    move: Choice | None  # only on a floor
    cover: Choice | None
    powers: Choice | None  # only if it has any


class GroupForm(Dialog, kw_only=True):
    template = "table/group_turn.html"
    label: str
    outline: str
    rows: tuple[MemberRow, ...]
    covers: tuple[tuple[str, Choice], ...]  # by the name of each who is attacked
    arrows: str  # JSON, for the scene
    changes: str  # as the page sent them, so that it can tell whether this is out of date
    buttons: GroupButtons


def _all(count: int) -> str:
    return "both" if count == 2 else f"all {_IN_WORDS.get(count, count)}"


def group_tab(seen: AnyPerception, turn: str) -> ActionTab | None:
    """For the GM, while two or more of a group are to act one after another."""
    members = seen.group_to_play
    if len(members) < 2 or not seen.plays(members[0]):
        return None
    who = members[0].id
    fields = OnDemand(f"group-turn-{turn}", "group-turn", (("who", who),))
    return ActionTab("group", _all(len(members)).capitalize(), command(PlayGroup, who=who), fields)


def _read_changes(who: str, written: str) -> PlayGroup:
    try:
        changes = json.loads(written or "{}")
    except (ValueError, RecursionError):
        changes = None
    if not isinstance(changes, dict):
        raise Malformed("The changes to the plan could not be read.")
    return read(PlayGroup, {**changes, "who": who})


def _move_value(step: Step) -> str:
    return step.move if isinstance(step.move, str) else ",".join(f"{n:.10g}" for n in step.move)


def _words(seen: AnyPerception, plan: MemberPlan) -> str:
    if plan.is_stunned:
        return "is stunned"
    doings = list(plan.doings)
    if plan.to:
        doings.insert(0, f"moves {Way.through(*plan.way).length:.0f} {seen.game.scale.units}")
    if not doings:
        return "cannot attack from there" if plan.step.target else "does nothing"
    return listed(doings) + (f" ({', '.join(plan.terms)})" if plan.terms else "")


def _row(
    seen: AnyPerception, proposal: Proposal, plan: MemberPlan, targets: tuple[tuple[str, str], ...]
) -> MemberRow:
    one, step, field = seen.combatants[plan.who], plan.step, f"steps.{plan.who}"
    moves = (("closer", "Close in"), ("stay", "Stay"), ("pick", "Pick a place…"))
    place = () if isinstance(step.move, str) else ((_move_value(step), "To the picked place"),)
    levels = tuple(enumerate(proposal.cover_words))
    usual = "Table's cover" if proposal.is_cover_worked_out else "Target's cover"
    covers = (("", usual), *((str(n), words.capitalize()) for n, words in levels))
    cover = "" if step.cover is None else str(step.cover)
    return MemberRow(
        who=one.id,
        name=one.name,
        face=face_of(one),
        words=_words(seen, plan),
        chance=plan.chance,
        target=Choice(f"{field}.target", targets, step.target or "", plan.proposed.target or ""),
        move=Choice(f"{field}.move", moves + place, _move_value(step), "closer")
        if one.at
        else None,
        cover=Choice(f"{field}.cover", covers, cover, "") if levels else None,
        powers=Choice(f"{field}.powers", _POWERS, "" if step.powers else "false", "")
        if plan.has_powers
        else None,
    )


def _outline(seen: AnyPerception, plans: tuple[MemberPlan, ...]) -> str:
    """Such as "3 at Belle, 2 at Doc, 1 getting ready"."""

    def part(plan: MemberPlan) -> str:
        if plan.power:
            return f"using {plan.power}"
        if plan.attacks and plan.step.target:
            return f"at {seen.combatants[plan.step.target].name}"
        return "getting ready" if plan.doings else "moving" if plan.to else "doing nothing"

    return ", ".join(f"{count} {words}" for words, count in Counter(map(part, plans)).items())


def _group_form(request: Request[AnyPerception]) -> GroupForm | None:
    """None once the turn has passed, since a page may ask just before it hears of that."""
    seen, members = request.perception, request.perception.group_to_play
    if not members or members[0].id != request.query.get("who"):
        return None
    written = request.query.get("changes", "")
    changes = _read_changes(members[0].id, written)
    if (proposal := seen.group_proposal(changes.steps, changes.cover)) is None:
        return None
    plans, names = proposal.members, {who: seen.combatants[who].name for who in proposal.cover}
    targets = (*names.items(), ("", "No attack"))
    levels = tuple((str(n), words) for n, words in enumerate(proposal.cover_words))
    is_asked = levels and not proposal.is_cover_worked_out
    attacked = {plan.step.target for plan in plans} if is_asked else set()
    covers = tuple(
        (names[who], Choice(f"cover.{who}", levels, str(changes.cover.get(who, n)), str(n)))
        for who, n in proposal.cover.items()
        if who in attacked
    )
    arrows = [
        {
            "who": plan.who,
            "to": plan.to,
            "way": plan.way if len(plan.way) > 2 else None,
            "target": plan.step.target if plan.attacks else None,
        }
        for plan in plans
    ]
    return GroupForm(
        label=f"Play {_all(len(plans))}",
        outline=_outline(seen, plans),
        rows=tuple(_row(seen, proposal, plan, targets) for plan in plans),
        covers=covers,
        arrows=json.dumps([{key: value for key, value in a.items() if value} for a in arrows]),
        changes=written,
        buttons=group_buttons(members),
    )


PARTS: Builders = {"group-turn": _group_form}
