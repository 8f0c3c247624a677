"""The small marks beside a name."""

from typing import Literal, NamedTuple

from combat.rules.engine.condition import Condition
from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.seen import AnySeen
from combat.rules.memo import memoized_latest
from combat.screens.shared.condition_words import in_brief


class Tag(NamedTuple):
    words: str
    tone: Literal["", "bad", "gold"] = ""
    condition: str = ""  # the name of the one that it stands for


def shared_tags(seen: AnyPerception, one: AnySeen) -> tuple[Tag, ...]:
    return _tags(one, seen.is_fight and one.id not in seen.fighting, one.id in seen.surprised)


def concealment(*members: AnySeen) -> str:
    """Why the players do not know of any of them, or nothing if they do."""
    if not all(one.is_unseen for one in members):
        return ""
    return "hidden" if all(one.hidden for one in members) else "not yet seen"


@memoized_latest
def _tags(one: AnySeen, sits_out: bool, is_surprised: bool) -> tuple[Tag, ...]:
    states = {
        concealment(one): one.is_unseen,
        "out of sight": not (one.is_in_sight or one.is_unseen),
        "mysterious": one.mysterious,
        "sits out": sits_out and not one.gave_up and one.side != "bystanders",
        "surprised": is_surprised,
    }
    return (
        *(() if one.is_up else (Tag("knocked out" if one.knocked_out else one.status, "bad"),)),
        *((Tag(one.gave_up, "gold"),) if one.gave_up else ()),
        *(Tag(words) for words, holds in states.items() if holds),
        *map(_condition, one.conditions),
    )


def _condition(condition: Condition) -> Tag:
    return Tag(in_brief(condition), "gold", condition.name)
