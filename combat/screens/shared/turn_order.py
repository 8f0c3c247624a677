"""The strip across the top, which each game fills with its own order of play."""

from collections.abc import Sequence

from combat.rules.engine.defeat import defeat_in_words
from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.seen import AnySeen
from combat.rules.engine.turn_status import TurnStatus
from combat.rules.memo import memoized
from combat.screens.fragment import Fragment, Partial, Region
from combat.screens.shared.face import Face, face_of
from combat.screens.shared.tags import concealment


class TurnOrder(Region):
    template = "table/turn_order.html"


class TurnWord(Fragment):
    """The word under one place. It is all that most turns change, so the styles go by it."""

    template = "table/turn_word.html"
    status: TurnStatus
    count: int = 1
    concealment: str = ""


class TurnFace(Fragment):
    """One member of a group that has been opened."""

    template = "table/turn_face.html"
    who: str
    name: str
    face: Face
    word: TurnWord


class TurnGroup(Fragment):
    """One place for several, which opens to show them."""

    template = "table/turn_group.html"
    name: str
    piece: Partial  # the game's card or block
    word: TurnWord
    members: tuple[Fragment, ...]


class Verdict(Fragment):
    """It stays for as long as a side is down."""

    template = "table/verdict.html"
    words: tuple[str, ...]


@memoized
def turn_face(one: AnySeen, status: TurnStatus) -> TurnFace:
    word = TurnWord(f"word-{one.id}", status, concealment=concealment(one))
    return TurnFace(f"place-{one.id}", one.id, one.name, face_of(one), word)


def group_word(key: str, members: Sequence[AnySeen], status: TurnStatus) -> TurnWord:
    """It counts those who stand, or all once none does."""
    count = sum(one.is_up for one in members) or len(members)
    return TurnWord(f"group-word-{key}", status, count, concealment(*members))


def beaten_sides(seen: AnyPerception) -> dict[str, bool]:
    """Those of which the seat knows nobody standing in the fight, and whether any gave up."""
    beaten: dict[str, bool] = {}
    standing = {"bystanders"}
    for one in seen.combatants.values() if seen.is_fight else ():
        if one.id in seen.fighting and one.is_up:
            standing.add(one.side)
        elif one.id in seen.fighting or one.gave_up:
            beaten[one.side] = beaten.get(one.side, False) or bool(one.gave_up)
    return {side: gave_up for side, gave_up in beaten.items() if side not in standing}


def verdict(seen: AnyPerception) -> Verdict:
    words = (
        defeat_in_words(side, in_sight=not seen.viewer.is_gm, gave_up=gave_up)
        for side, gave_up in beaten_sides(seen).items()
    )
    return Verdict("verdict", tuple(words))
