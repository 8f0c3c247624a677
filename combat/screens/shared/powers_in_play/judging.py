"""The GM's prompt for what a power leaves to be judged."""

from typing import Any
from urllib.parse import quote

from combat.rules.engine.judgement import Judgement
from combat.rules.engine.perception import AnyPerception
from combat.rules.powers.judging import Judge
from combat.screens.dialog import Dialog, OnDemand, Request
from combat.screens.payload import Payload, arguments, command
from combat.screens.shared.choices import Option, combatant_options


class JudgeForm(Dialog, kw_only=True):
    template = "table/powers/judge.html"
    heal = arguments(Judge, heal=True)

    key: str
    judgement: Judgement
    waiting: int  # behind this one
    judge: Payload
    targets: tuple[Option, ...]
    others: tuple[Option, ...]
    wounds: tuple[tuple[str, Payload], ...]
    conditions: tuple[tuple[str, Payload], ...]


def judge_prompt(seen: AnyPerception) -> OnDemand | None:
    return OnDemand("to-judge", "judge") if seen.to_judge and not seen.is_backstage else None


def judge_form(request: Request[Any]) -> JudgeForm | None:
    """The oldest, so that a later one does not take its place under the GM's hand."""
    request.require_gm()
    seen: AnyPerception = request.perception
    if not seen.to_judge:
        return None
    first, everyone = seen.to_judge[0], combatant_options(seen)
    levels = seen.game.ruleset.track.labels.items()
    conditions = (*seen.game.conditions.usual, *reversed(seen.own_conditions))
    return JudgeForm(
        key=quote("-".join((first.user, first.power, *first.targets))),
        judgement=first,
        waiting=len(seen.to_judge) - 1,
        judge=command(Judge, user=first.user, power=first.power),
        targets=tuple(option for option in everyone if option[0] in first.targets),
        others=tuple(option for option in everyone if option[0] not in first.targets),
        wounds=tuple((label, arguments(Judge, wound=level)) for level, label in levels),
        conditions=tuple((one.name, arguments(Judge, condition=one.name)) for one in conditions),
    )
