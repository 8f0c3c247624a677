"""Chance that writes down what it decides, and can decide the same again.

It is kept roll by roll, so a command that takes another course still gives everyone else the
dice and cards that they had.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from combat.rules.chance import Chance, Choice
from combat.rules.deadlands.chips.latest_roll import LuckUses, Throw
from combat.rules.fudge.dice import Roll


class Recorder:
    """Whatever `earlier` does not hold comes from `fresh`."""

    def __init__(self, fresh: Chance, earlier: Iterable[Throw] = ()) -> None:
        self.fresh = fresh
        self.throws = [Throw()]
        self.rolls: list[tuple[int, Roll, LuckUses]] = []  # each after its `Throw.number`
        self._earlier = {(throw.who, throw.number): throw for throw in earlier}
        self._counts: Counter[str] = Counter()

    def recall(self, who: str) -> Throw | None:
        """What this combatant's next roll showed before. One to be rerolled lacks its faces."""
        return self._earlier.get((who, self._counts[who] + 1))

    def note_roll(self, throw: Throw, roll: Roll, luck: LuckUses) -> None:
        self._counts[throw.who] += 1
        self.throws.append(replace(throw, number=self._counts[throw.who]))
        self.rolls.append((self._counts[throw.who], roll, luck))

    def _now_and_before(self) -> tuple[Throw, Throw]:
        now = self.throws[-1]
        return now, self._earlier.get((now.who, now.number)) or Throw()

    def die(self) -> int:
        now, before = self._now_and_before()
        left = before.dice[len(now.dice) :]
        face = left[0] if left else self.fresh.die()
        self.throws[-1] = replace(now, dice=(*now.dice, face))
        return face

    def card(self, pile: Sequence[str]) -> str:
        now, before = self._now_and_before()
        card = next((one for one in before.cards[len(now.cards) :] if one in pile), None)
        if card is None:
            spoken_for = {one for throw in self._earlier.values() for one in throw.cards}
            card = self.fresh.card([one for one in pile if one not in spoken_for] or pile)
        self.throws[-1] = replace(now, cards=(*now.cards, card))
        return card

    def pick(self, choices: Sequence[Choice]) -> Choice:
        now, before = self._now_and_before()
        wanted = before.picks[len(now.picks) : len(now.picks) + 1]
        same = [choice for choice in choices if str(choice) in wanted] if wanted else []
        choice = same[0] if same else self.fresh.pick(choices)
        self.throws[-1] = replace(now, picks=(*now.picks, str(choice)))
        return choice

    def record(self) -> tuple[Throw, ...]:
        """With what was decided before and not needed this time, which a third try may need."""
        throws = dict(self._earlier)
        for now in self.throws:
            before = throws.get((now.who, now.number), now)
            throws[now.who, now.number] = replace(
                now,
                dice=max(now.dice, before.dice, key=len),
                cards=max(now.cards, before.cards, key=len),
                picks=max(now.picks, before.picks, key=len),
            )
        return tuple(throws.values())
