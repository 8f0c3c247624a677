"""The luck die of the gift Lucky."""

from collections.abc import Sequence
from typing import Literal

from combat.rules.deadlands.state import Combatant, State

Turn = Literal["minuses", "blanks"]  # the faces that go up by one
TURNS: dict[Turn, int] = {"minuses": -1, "blanks": 0}


def has_luck(state: State, one: Combatant) -> bool:
    return one.sheet.is_lucky and one.luck_used_in != state.setting.sessions


def turned(faces: Sequence[int], turn: Turn) -> tuple[int, ...]:
    return tuple(face + (face == TURNS[turn]) for face in faces)
