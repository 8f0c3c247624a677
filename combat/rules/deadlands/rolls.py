"""Everything that goes into a roll, gathered once, to be thrown or to have its odds worked out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from combat.rules.deadlands.chips.chip import Chip
from combat.rules.deadlands.chips.latest_roll import LuckUses, Throw
from combat.rules.deadlands.chips.luck import TURNS, has_luck, turned
from combat.rules.deadlands.chips.pot import marshal_draws
from combat.rules.deadlands.chips.recorder import Recorder
from combat.rules.deadlands.ruleset import ABYSMAL, LADDER, LEGENDARY, TRACK
from combat.rules.deadlands.state import Combatant, Play, State
from combat.rules.engine.fields import fold
from combat.rules.engine.viewer import is_sheet_known
from combat.rules.fudge import odds
from combat.rules.fudge.dice import BASE_DICE, Die, Modifier, Roll, base_dice
from combat.rules.fudge.odds import Fall
from combat.rules.playing_cards import BLACK_JOKER, JOKERS, RED_JOKER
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
    is_lucky: bool = False

    @property
    def total(self) -> int:
        return self.level + sum(modifier.amount for modifier in self.modifiers)

    def falls(self) -> Mapping[Fall, Fraction]:
        return _falls(self.total, self.removals, self.wound_dice, self.joker)

    def chance(self, difficulty: int) -> Fraction:
        return _chance(self.total, self.removals, self.wound_dice, self.joker, difficulty)

    def chance_with_luck(self, difficulty: int) -> Fraction:
        """If a luck die that shows + is used whenever it would save the roll."""
        best = _luckiest_falls(self.total, self.removals, self.wound_dice, self.joker)
        saved = odds.chance_that(best, lambda fall: margin(fall, difficulty) is not None)
        return (2 * self.chance(difficulty) + saved) / 3

    def title(self, difficulty: int) -> str:
        title = f"{self.trait} {LADDER.word(self.level)} against {LADDER.word(difficulty)}"
        if self.is_lucky:
            return f"{title} ({odds.percent(self.chance_with_luck(difficulty))} with luck)"
        return title

    def odds(self, difficulty: int) -> odds.Odds:
        return odds.Odds(self.title(difficulty), self.chance(difficulty))


@lru_cache(maxsize=4096)
def _chance(total: int, removals: int, wounds: int, joker: str | None, difficulty: int) -> Fraction:
    falls = _falls(total, removals, wounds, joker)
    return odds.chance_that(falls, lambda fall: margin(fall, difficulty) is not None)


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


def _extra_dice(wounds: int, joker: str | None) -> list[tuple[str, int]]:
    """Each one's kind, and the face on which it counts."""
    return [("wound_die", -1)] * wounds + ([_JOKER_DIE[joker]] if joker else [])


def _settled(pool: Pool, base: Sequence[int], extras: Sequence[int]) -> tuple[list[Die], Fall]:
    dice = _base_dice(base, pool.removals)
    for (kind, counted_face), face in zip(
        _extra_dice(pool.wound_dice, pool.joker), extras, strict=True
    ):
        dice.append(Die(face, kind, face == counted_face))
    return dice, _fall(pool.total + sum(die.face for die in dice if die.counts), sum(base))


def _turned_falls(pool: Pool, base: Sequence[int], extras: Sequence[int]) -> dict[str, Fall]:
    return {way: _settled(pool, turned(base, way), turned(extras, way))[1] for way in TURNS}


def _handfuls(count: int) -> list[tuple[tuple[int, ...], Fraction]]:
    """What so many like dice can show, in no order."""
    falls = product((-1, 0, 1), repeat=count)
    return list(odds.tally((tuple(sorted(f)), Fraction(1, 3**count)) for f in falls).items())


@cache
def _luckiest_falls(
    total: int, removals: int, wounds: int, joker: str | None
) -> Mapping[Fall, Fraction]:
    pool = Pool("", "", total, (), removals, wounds, joker)

    def best(base: Sequence[int], extras: Sequence[int]) -> Fall:
        falls = _turned_falls(pool, base, extras).values()
        return max(falls, key=lambda fall: (fall.ace, not fall.bust, fall.result))

    handfuls = product(_handfuls(BASE_DICE), _handfuls(wounds), _handfuls(bool(joker)))
    return odds.tally(
        (best(base, hurt + wild), p * q * r) for (base, p), (hurt, q), (wild, r) in handfuls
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
    terms = tuple(modifiers), removals, wound_dice(one), joker, one.staked, has_luck(state, one)
    return Pool(one.id, trait, level, *terms)


def _faces(play: Play, pool: Pool) -> Throw:
    """When a command is played again, they are those that this roll showed before."""
    chance, before = play.chance, None
    if isinstance(play.chance, Recorder):
        chance, before = play.chance.fresh, play.chance.recall(pool.who)
    waiting = play.typed.get(pool.who)
    base, typed = (waiting.pop(0), True) if waiting else ((), False)
    extras: tuple[int, ...] = ()
    luck, count = None, pool.wound_dice + bool(pool.joker)
    if before:
        base, typed, extras, luck = before.base, before.typed, before.extras[:count], before.luck
    base = base or (chance.die(), chance.die(), chance.die(), chance.die())
    extras += tuple(chance.die() for _ in range(count - len(extras)))
    if luck is None and pool.is_lucky:
        luck = chance.die()
    return Throw(who=pool.who, base=base, typed=typed, extras=extras, luck=luck)


def _luck_uses(pool: Pool, faces: Throw, fall: Fall) -> LuckUses:
    falls = _turned_falls(pool, faces.base, faces.extras) if faces.luck == 1 else {}
    return tuple((way, lucky.result) for way, lucky in falls.items() if lucky != fall)


def throw(play: Play, pool: Pool, against: int | None = None) -> Roll:
    """Roll it: four dice, the wound dice, the Joker's, the luck die. Staked chips are spent."""
    faces = _faces(play, pool)
    dice, fall = _settled(pool, faces.base, faces.extras)
    if faces.luck is not None:
        dice.append(Die(faces.luck, "luck_die", counts=False))
    roll = Roll(
        pool.who, pool.trait, fall.result, tuple(dice), pool.level, pool.modifiers, against,
        ace=fall.ace, bust=fall.bust, typed=faces.typed,
    )  # fmt: skip
    if isinstance(play.chance, Recorder):
        play.chance.note_roll(faces, roll, _luck_uses(pool, faces, fall))
    if pool.staked:
        one = play.put(replace(play.combatants[pool.who], staked=()))
        # A red chip is the posse's debt to the Marshal, so a foe's earns nothing.
        for _ in range(pool.staked.count("red") if one.is_hero else 0):
            marshal_draws(play)
    return roll


def chance_to_beat(first: Pool, second: Pool) -> Fraction:
    """In an opposed roll, where a tie is no win."""
    ours = odds.regroup(first.falls(), lambda fall: fall.result)
    theirs = odds.regroup(second.falls(), lambda fall: -fall.result)
    return odds.chance_that(odds.plus(ours, theirs), lambda lead: lead > 0)
