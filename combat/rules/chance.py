"""Where dice and cards come from: the system in play, a seed in forecasts, a script in tests."""

import random
from collections import deque
from collections.abc import Sequence
from typing import Protocol, TypeVar

Choice = TypeVar("Choice")
FACES = {"+": 1, "0": 0, "-": -1, "−": -1}


class Chance(Protocol):
    def die(self) -> int:
        """One Fudge die: -1, 0 or 1."""

    def card(self, pile: Sequence[str]) -> str:
        """One card of the pile, which has no order of its own."""

    def pick(self, choices: Sequence[Choice]) -> Choice:
        """One of anything else. A script takes the first."""


class Luck:
    """Real chance. With a seed it repeats itself; without, it is the operating system's."""

    def __init__(self, seed: int | str | None = None) -> None:
        self._random = random.SystemRandom() if seed is None else random.Random(seed)

    def die(self) -> int:
        return int(self._random.random() * 3) - 1

    def card(self, pile: Sequence[str]) -> str:
        return self._random.choice(pile)

    def pick(self, choices: Sequence[Choice]) -> Choice:
        return self._random.choice(choices)


class ScriptError(Exception):
    """A scenario's dice or cards do not fit what its step does."""


class Script:
    """The dice and cards that one step of a scenario wrote down."""

    def __init__(self, dice: str = "", cards: str = "") -> None:
        faces = "".join(dice.split())
        if strange := set(faces) - set(FACES):
            raise ScriptError(f"“{min(strange)}” is not a die face. Write +, - or 0.")
        self._dice = deque(FACES[face] for face in faces)
        self._cards = deque(cards.upper().split())

    def die(self) -> int:
        if not self._dice:
            raise ScriptError("The step rolls more dice than it lists.")
        return self._dice.popleft()

    def card(self, pile: Sequence[str]) -> str:
        if not self._cards:
            raise ScriptError("The step draws more cards than it lists.")
        card = self._cards.popleft()
        if card not in pile:
            raise ScriptError(f"The card {card} is not in the pile.")
        return card

    def pick(self, choices: Sequence[Choice]) -> Choice:
        return choices[0]

    def finish(self) -> None:
        if self._dice:
            raise ScriptError(f"The step lists too many dice: {len(self._dice)} left over.")
        if self._cards:
            raise ScriptError(f"The step lists too many cards: {' '.join(self._cards)} left over.")
