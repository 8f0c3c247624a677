"""The exact odds of a power: that it works, and what it would do to each one caught.

They go by what the viewer knows alone. Nothing here rolls a die or changes the state.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from combat.rules.engine.fields import fold
from combat.rules.engine.play import AnyState
from combat.rules.engine.state import Combatant
from combat.rules.engine.viewer import GM, Viewer
from combat.rules.fudge.odds import Fall, chance_that, regroup, tally
from combat.rules.fudge.worth import Memo
from combat.rules.powers.aims import Aimed, caught_by, landings_astray
from combat.rules.powers.harm_odds import SURE, Plight, Plights, Sufferer, TooManyWaysError
from combat.rules.powers.hooks import Known, succeeds
from combat.rules.powers.model import Effect, Power

if TYPE_CHECKING:
    from combat.rules.engine.game import AnyGame

NEVER = Fraction()


@dataclass(frozen=True)
class CaughtOdds:
    """What may become of one combatant. Each chance is whole: it counts every roll on the way."""

    reached: Fraction  # it lands on them, and they lose any opposed roll
    affected: Fraction  # anything at all comes of it
    wounds: Mapping[str, Fraction]  # by the worst box that it marks, or `dead`
    down: Fraction  # they were up, and end down or dead
    raised: Fraction  # they were down, and end up
    conditions: Mapping[str, Fraction]  # given, by name
    ended: Mapping[str, Fraction]  # conditions, by name
    healed: Mapping[str, Fraction]  # by the worst wound that it takes off
    pushed: Fraction
    unknown: tuple[str, ...] = ()  # traits that they would roll, which are taken to fail

    @property
    def wounded(self) -> Fraction:
        return sum(self.wounds.values(), NEVER)


@dataclass(frozen=True)
class PowerOdds:
    works: Fraction  # the user's roll alone. An opposed one fails only on a bust
    caught: Mapping[str, CaughtOdds]  # by id. Whoever is unseen or mysterious is left out
    astray: Mapping[str, CaughtOdds]  # those whom only a scatter or a bust would catch


class Arrival(NamedTuple):
    """One way in which a power can come to someone."""

    effects: tuple[Effect, ...]
    opposed: tuple[str, int] | None = None  # the trait that they roll first, and what to reach


Arrivals = Mapping[Arrival, Fraction]
_worked_out = Memo[tuple[object, CaughtOdds | None]]()


def power_odds(
    game: "AnyGame", state: AnyState, power: Power, aimed: Aimed, viewer: Viewer = GM
) -> PowerOdds:
    """`aimed` is as `take_aim` returns it, or simply `Aimed(user, power.aim, named=(target,))`."""
    user = state.combatants[aimed.user]
    falls = game.powers.falls(state, user, power.roll.trait, viewer) if power.roll else None
    works, ways = _ways(game, state, power, aimed, falls)
    return odds_of_ways(game, state, aimed, works, ways, viewer, has_rolled=bool(power.roll))


def _ways(
    game: "AnyGame",
    state: AnyState,
    power: Power,
    aimed: Aimed,
    falls: Mapping[Fall, Fraction] | None,
) -> tuple[Fraction, dict[Aimed, dict[Arrival, Fraction]]]:
    """The chance that it works, and each place where it can land, with how it arrives there."""
    if not (power.roll and falls):
        return SURE, {aimed: {Arrival(power.effects): SURE}}
    against, word = power.roll.against, power.roll.difficulty
    difficulty = game.ruleset.ladder.level(word) if word else None

    def outcome(fall: Fall) -> tuple[str, int]:
        is_good = difficulty is None or succeeds(fall, difficulty)
        kind = "bust" if fall.bust else "works" if is_good else "fails"
        return kind, fall.result if against else 0

    outcomes = regroup(falls, outcome)
    ways: dict[Aimed, dict[Arrival, Fraction]] = {}
    for (kind, result), chance in outcomes.items():
        arrival = Arrival(power.effects, (against, result) if against else None)
        places = [aimed]
        if kind != "works":
            places = landings_astray(state, aimed, is_bust=kind == "bust")
        for place in places:
            there = ways.setdefault(place, {})
            there[arrival] = there.get(arrival, NEVER) + chance / len(places)
    return chance_that(outcomes, lambda outcome: outcome[0] == "works"), ways


def odds_of_ways(
    game: "AnyGame",
    state: AnyState,
    aimed: Aimed,
    works: Fraction,
    ways: Mapping[Aimed, Arrivals],
    viewer: Viewer,
    *,
    has_rolled: bool,
) -> PowerOdds:
    """For anything with a roll of its own, such as a hex. `has_rolled` is said of its user."""
    meant = [one.id for one in caught_by(state, aimed)]
    arriving: dict[str, list[Arrivals]] = {who: [] for who in meant}
    for place, arrivals in ways.items():
        for who in meant if place == aimed else (one.id for one in caught_by(state, place)):
            arriving.setdefault(who, []).append(arrivals)
    caught: dict[str, CaughtOdds] = {}
    astray: dict[str, CaughtOdds] = {}
    for who, one in state.combatants.items():
        if who not in arriving or not viewer.sees_place(one):
            continue
        now = game.powers.after_rolling(one) if has_rolled and who == aimed.user else one
        all_ways = tally(way for arrivals in arriving[who] for way in arrivals.items())
        if odds := odds_for(game, state, now, all_ways, viewer):
            (caught if who in meant else astray)[who] = odds
    return PowerOdds(works, caught, astray)


def effects_odds(
    game: "AnyGame", state: AnyState, one: Combatant, effects: Sequence[Effect], viewer: Viewer = GM
) -> CaughtOdds | None:
    """If these effects land on them."""
    return odds_for(game, state, one, {Arrival(tuple(effects)): SURE}, viewer)


def odds_for(
    game: "AnyGame", state: AnyState, one: Combatant, arrivals: Arrivals, viewer: Viewer
) -> CaughtOdds | None:
    """None if too little is known of them, or the effects branch too often."""
    if (known := game.powers.as_known(one, viewer)) is None:
        return None
    one = known.one
    standing = id(one.sheet), one.wounds, one.conditions, one.status, one.fights_on
    key = standing, game.powers.circumstances(state, one), tuple(arrivals.items())
    if (found := _worked_out.get(key)) is None:
        sufferer = Sufferer(game, state, known)
        try:
            odds = _after(game, sufferer, known, {sufferer.start: SURE}, arrivals)[0]
        except TooManyWaysError:
            odds = None
        found = _worked_out.keep(key, (one.sheet, odds))  # holding the sheet keeps its id its own
    return found[1]


def _after(
    game: "AnyGame", sufferer: Sufferer, known: Known, plights: Plights, arrivals: Arrivals
) -> tuple[CaughtOdds, Plights]:
    """The odds, and every way in which they may then stand, whether it reached them or not."""
    entering: dict[tuple[Effect, ...], list[tuple[Plight, Fraction]]] = {}
    spared: list[tuple[Plight, Fraction]] = []
    for plight, chance in plights.items():
        missed = SURE if plight.is_dead else 1 - sum(arrivals.values())
        spared.append((plight, chance * missed))
        for arrival, share in () if plight.is_dead else arrivals.items():
            held, now = NEVER, plight
            if arrival.opposed:
                held = _chance_to_withstand(sufferer, plight, *arrival.opposed)
                now = plight._replace(has_rolled=True)
                spared.append((now, chance * share * held))
            entering.setdefault(arrival.effects, []).append((now, chance * share * (1 - held)))
    ends = tally(
        end
        for effects, starts in entering.items()
        for end in sufferer.suffer(tally(starts), effects).items()
    )
    unknown = tuple(dict.fromkeys(t for t in _traits_rolled(arrivals) if not known.knows(t)))
    odds = _summed_up(game, sufferer, {end: p for end, p in ends.items() if p}, unknown)
    return odds, tally((end.afresh(), p) for end, p in (*spared, *ends.items()) if p)


def _chance_to_withstand(sufferer: Sufferer, plight: Plight, trait: str, result: int) -> Fraction:
    return chance_that(sufferer.falls(plight, trait) or {}, lambda fall: fall.result >= result)


def _traits_rolled(arrivals: Iterable[Arrival]) -> Iterator[str]:
    for arrival in arrivals:
        yield from arrival.opposed[:1] if arrival.opposed else ()
        yield from (effect.resist.trait for effect in arrival.effects if effect.resist)


def _summed_up(
    game: "AnyGame", sufferer: Sufferer, ends: Plights, unknown: tuple[str, ...]
) -> CaughtOdds:
    track, was_down = game.ruleset.track, sufferer.is_down(sufferer.start)

    def names(end: Plight, kind: str) -> list[str]:
        return sorted(name for done, name in end.done if done == kind)

    def each(kind: str) -> dict[str, Fraction]:
        return tally((name, p) for end, p in ends.items() for name in names(end, kind))

    def by_level(levels: Iterable[tuple[str, Fraction]]) -> dict[str, Fraction]:
        marked = tally(pair for pair in levels if pair[0])
        return {level: marked[level] for level in sorted(marked, key=track.rank)}

    changed = chance_that(ends, lambda end: sufferer.is_down(end) != was_down)
    return CaughtOdds(
        reached=sum(ends.values(), NEVER),
        affected=chance_that(ends, lambda end: bool(end.worst or end.done)),
        wounds=by_level((end.worst, p) for end, p in ends.items()),
        down=NEVER if was_down else changed,
        raised=changed if was_down else NEVER,
        conditions=each("condition"),
        ended=each("end_condition"),
        healed=by_level(
            (max(names(end, "heal"), key=track.rank, default=""), p) for end, p in ends.items()
        ),
        pushed=each("push").get("", NEVER),
        unknown=unknown,
    )


def riders_of(one: Combatant, attack: str) -> list[Power]:
    """Those that a hit with this attack would set off."""
    return [
        power
        for power in one.sheet.powers
        if power.when == "on_hit"
        and fold(power.rides_on) == fold(attack)
        and one.uses_left(power) != 0
    ]


def rider_odds(
    game: "AnyGame",
    state: AnyState,
    attacker: Combatant,
    attack: str,
    target: Combatant,
    hits: Mapping[str | None, Fraction],
    viewer: Viewer = GM,
    part: str = "",
) -> list[tuple[Power, Combatant, CaughtOdds]]:
    """What each rider of one blow would do, and to whom.

    `hits` is the chance of a hit that marks each box, or None. A rider meets the target as the
    blow and the riders before it left them.
    """
    riders, found = riders_of(attacker, attack), []
    attacker = game.powers.after_rolling(attacker)
    for one, is_user in ((target, False), (attacker, True)):
        own = [power for power in riders if (power.aim.shape == "self") == is_user]
        if not own or (known := game.powers.as_known(one, viewer)) is None:
            continue
        sufferer = Sufferer(game, state, known)
        blows = {None: sum(hits.values(), NEVER)} if is_user else hits
        plights: Plights = tally(
            (plight.afresh(), chance * share)
            for level, chance in blows.items()
            for plight, share in sufferer.wounded(sufferer.start, level, None, part)
        )
        for power in own:
            aimed, roll = Aimed(attacker.id, power.aim, named=(target.id,)), power.roll
            falls = game.powers.falls(state, attacker, roll.trait, viewer) if roll else None
            arrivals = _ways(game, state, power, aimed, falls)[1].get(aimed, {})
            try:
                odds, plights = _after(game, sufferer, known, plights, arrivals)
            except TooManyWaysError:
                break
            found.append((power, one, odds))
    return found
