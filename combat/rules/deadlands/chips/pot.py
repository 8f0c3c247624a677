"""The pot of Fate chips: whatever nobody holds."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import get_args

from combat.rules.deadlands.chips.chip import Chip
from combat.rules.deadlands.state import Play, State
from combat.rules.engine.events import Event, Line
from combat.rules.fudge.ladder import Ladder

CHIPS: tuple[Chip, ...] = get_args(Chip)
FULL_POT: dict[Chip, int] = {"white": 50, "red": 25, "blue": 10}


class MarshalDrew(Event, kind="deadlands.marshal_drew"):
    rule = "chips"
    chip: Chip | None = None  # players are not told which

    def line(self, ladder: Ladder) -> Line:
        return self.saying(f"The Marshal draws a {f'{self.chip} ' if self.chip else ''}chip")


def in_order(chips: Iterable[Chip]) -> tuple[Chip, ...]:
    return tuple(sorted(chips, key=CHIPS.index))


def pot(state: State) -> dict[Chip, int]:
    held = Counter(state.setting.marshal_chips)
    for one in state.combatants.values():
        if one.chips or one.staked:
            held.update((*one.chips, *one.staked))
    return {chip: max(0, count - held[chip]) for chip, count in FULL_POT.items()}


def draw_chip(play: Play) -> Chip | None:
    left = list(Counter(pot(play)).elements())
    return play.chance.pick(left) if left else None


def marshal_draws(play: Play) -> None:
    if chip := draw_chip(play):
        chips = in_order((*play.setting.marshal_chips, chip))
        play.setting = replace(play.setting, marshal_chips=chips)
        play.confide(MarshalDrew(chip=chip), cover=MarshalDrew())
