"""Everything that goes into a roll, gathered once, to be thrown or to have its odds worked out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from combat.rules.deadlands.chips.chip import Chip
from combat.rules.deadlands.chips.pot import marshal_draws
from combat.rules.deadlands.initiative.cards import BLACK_JOKER, JOKERS, RED_JOKER
from combat.rules.deadlands.ruleset import ABYSMAL, LADDER, LEGENDARY, TRACK
from combat.rules.deadlands.state import Combatant, Play, State
from combat.rules.engine.fields import fold
from combat.rules.engine.viewer import is_sheet_known
from combat.rules.fudge import odds
from combat.rules.fudge.dice import BASE_DICE, Die, Modifier, Roll, base_dice
from combat.rules.fudge.odds import Fall
from combat.rules.powers.modifiers import roll_terms
from combat.rules.words import counted

EXTRA_EFFECT_MARGIN = 2
_CHIP_BONUS = {"red": 2, "blue": 2, "legend": 3}
_JOKER_DIE = {RED_JOKER: ("red_joker", 1), BLACK_JOKER: ("black_joker", -1)}


def margin(fall: Fall | Roll, difficulty: int) -> int | None:
    """By how much it succeeded, or None. An Ace always succeeds and a bust never does."""
    over = fall.result - difficulty
    if fall.ace:
        return max(0, over)
    return None if fall.bust or over < 0 else over


def _fall(result: int, natural: int) -> Fall:
    """Where the four dice and the result disagree, the dice decide."""
    if abs(natural) == BASE_DICE:
        return Fall(result, natural > 0, natural < 0)
    return Fall(result, result >= LEGENDARY, result <= ABYSMAL)


def _split_advantage(net: int) -> tuple[int, int]:
    """The flat bonus, and how many dice may be removed, both with the sign of `net`."""
    sign = 1 if net > 0 else -1
    bonus = max(0, abs(net) - 1) // 2
    return sign * bonus, net - 2 * sign * bonus


def _base_dice(faces: Sequence[int], removals: int) -> list[Die]:
    if not removals:
        return list(base_dice(tuple(faces)))
    unwanted, left, dice = -1 if removals > 0 else 1, abs(removals), []
    for face in faces:
        removed = face == unwanted and left > 0
        left -= removed
        dice.append(Die(face, "base", not removed))
    return dice


def wound_dice(combatant: Combatant) -> int:
    worst = TRACK.worst(combatant.wounds)
    return TRACK.rank(worst) if worst else 0


class Pool(NamedTuple):
    who: str
    trait: str
    level: int
    modifiers: tuple[Modifier, ...] = ()
    removals: int = 0  # minuses if positive, pluses if negative
    wound_dice: int = 0
    joker: str | None = None
    staked: tuple[Chip, ...] = ()

    @property
    def total(self) -> int:
        return self.level + sum(modifier.amount for modifier in self.modifiers)

    def falls(self) -> Mapping[Fall, Fraction]:
        return _falls(self.total, self.removals, self.wound_dice, self.joker)

    def chance(self, difficulty: int) -> Fraction:
        return odds.chance_that(self.falls(), lambda fall: margin(fall, difficulty) is not None)

    def title(self, difficulty: int) -> str:
        return f"{self.trait} {LADDER.word(self.level)} against {LADDER.word(difficulty)}"

    def odds(self, difficulty: int) -> odds.Odds:
        return odds.Odds(self.title(difficulty), self.chance(difficulty))


@cache
def _falls(total: int, removals: int, wounds: int, joker: str | None) -> Mapping[Fall, Fraction]:
    extra = odds.dice(wounds, (-1, 0, 0))
    if joker:
        extra = odds.plus(extra, odds.dice(1, (_JOKER_DIE[joker][1], 0, 0)))
    base = odds.tally(
        (
            (sum(die.face * die.counts for die in _base_dice(faces, removals)), sum(faces)),
            Fraction(1, 3**BASE_DICE),
        )
        for faces in product((-1, 0, 1), repeat=BASE_DICE)
    )
    return odds.tally(
        (_fall(total + kept + more, natural), p * q)
        for (kept, natural), p in base.items()
        for more, q in extra.items()
    )


def _chip_modifiers(staked: Sequence[Chip]) -> list[Modifier]:
    pairs = staked.count("white") // 2
    whites = [Modifier(counted(2 * pairs, "white chip"), pairs)] if pairs else []
    return whites + [Modifier(f"{c} chip", _CHIP_BONUS[c]) for c in staked if c != "white"]


def _advantages(one: Combatant, trait: str) -> list[tuple[str, int]]:
    sheet = one.sheet
    found = [
        (quirk.name, net)
        for quirks, net in ((sheet.gifts, 1), (sheet.faults, -1))
        for quirk in quirks
        if quirk.trait and fold(quirk.trait) == fold(trait)
    ]
    if trait == "Agility" and sheet.overload:
        found.append(("load", -1))
    if not is_sheet_known(one):  # a foe's sheet is not the players' to read
        found = [("", net) for _, net in found]
    if one.staked.count("white") % 2:
        found.append(("white chip", 1))
    return found


def gather(
    state: State, one: Combatant, trait: str, *, modifier: int = 0, advantage: int = 0
) -> Pool:
    """The roll that this combatant would make now."""
    trait, level = one.sheet.trait(trait)
    modifiers = [Modifier("modifier", modifier)] if modifier else []
    conditions = roll_terms(one, trait)
    modifiers += conditions.modifiers
    if one.staked:
        modifiers += _chip_modifiers(one.staked)
    sources = [*conditions.advantages, *_advantages(one, trait)]
    net = advantage + sum(amount for _, amount in sources)
    bonus, removals = _split_advantage(net) if net else (0, 0)
    if net:
        name = counted(abs(net), "Advantage" if net > 0 else "Disadvantage")
        causes = ", ".join(cause for cause, _ in sources if cause)
        modifiers.append(Modifier(f"{name} ({causes})" if causes else name, bonus))
    card = state.fight.card_of(one.id) if state.fight else None
    joker = card if card in JOKERS else None
    terms = tuple(modifiers), removals, wound_dice(one), joker, one.staked
    return Pool(one.id, trait, level, *terms)


def throw(play: Play, pool: Pool, against: int | None = None) -> Roll:
    """Roll it: four dice, then the wound dice, then the Joker's. Staked chips are spent."""
    faces, typed = play.base_dice(pool.who)
    dice = _base_dice(faces, pool.removals)
    extras = [("wound_die", -1)] * pool.wound_dice
    for kind, counted_face in [*extras, _JOKER_DIE[pool.joker]] if pool.joker else extras:
        face = play.chance.die()
        dice.append(Die(face, kind, face == counted_face))
    result, ace, bust = _fall(pool.total + sum(d.face for d in dice if d.counts), sum(faces))
    if pool.staked:
        one = play.put(replace(play.combatants[pool.who], staked=()))
        # A red chip is the posse's debt to the Marshal, so a foe's earns nothing.
        for _ in range(pool.staked.count("red") if one.is_hero else 0):
            marshal_draws(play)
    return Roll(
        pool.who, pool.trait, result, tuple(dice), pool.level, pool.modifiers, against,
        ace=ace, bust=bust, typed=typed,
    )  # fmt: skip


def chance_to_beat(first: Pool, second: Pool) -> Fraction:
    """In an opposed roll, where a tie is no win."""
    ours = odds.regroup(first.falls(), lambda fall: fall.result)
    theirs = odds.regroup(second.falls(), lambda fall: -fall.result)
    return odds.chance_that(odds.plus(ours, theirs), lambda lead: lead > 0)
