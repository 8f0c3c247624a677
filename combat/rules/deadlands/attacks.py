"""Shooting and fighting."""

from dataclasses import replace
from itertools import cycle, islice
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field

from combat.rules.core.command import Preview, require_gm
from combat.rules.core.fields import Bonus, Id, Name, OptionalName
from combat.rules.core.mat import distance
from combat.rules.core.viewer import Sight
from combat.rules.deadlands import turns
from combat.rules.deadlands.actions import ComplexAction, spend_action, why_not_act, why_not_target
from combat.rules.deadlands.damage import remember_blows
from combat.rules.deadlands.drawing import set_carried, weapon_of
from combat.rules.deadlands.hits import Attempt
from combat.rules.deadlands.levels import FAIR, GOOD, GREAT, LADDER, MEDIOCRE, Level
from combat.rules.deadlands.rolls import gather
from combat.rules.deadlands.state import Combatant, Habit, Play, State
from combat.rules.deadlands.weapons import FASTEST_RATE, FIGHTIN, Weapon
from combat.rules.fudge.odds import Odds
from combat.rules.refusal import Refusal, refuse_if
from combat.rules.words import counted, listed

Range = Literal["point_blank", "short", "medium", "long"]
RANGES: dict[Range, int] = {"point_blank": MEDIOCRE, "short": FAIR, "medium": GOOD, "long": GREAT}
MOST_COVER = 2
UNARMED_PENALTY = 2
POINT_BLANK_YARDS = 2


def range_band(yards: float, weapon: Weapon) -> Range | None:
    reaches = (POINT_BLANK_YARDS, weapon.range, 2 * weapon.range, 4 * weapon.range)
    return next((band for band, far in zip(RANGES, reaches, strict=True) if yards <= far), None)


def why_not_attack(state: State, who: str, weapon: Weapon | None, mode: str) -> str | None:
    """`mode` is `aimed`, `snap` or `strike`. No weapon is bare hands."""
    if (reason := turns.why_not_free(state, who)) or state.fight is None:
        return reason
    follows_quick_draw = weapon and state.fight.turns[-1].quick_drawn == weapon.name
    if not (follows_quick_draw and mode != "aimed") and (reason := why_not_act(state, who)):
        return reason
    if weapon is None:
        return None
    carried = state.combatants[who].weapons[weapon.name]
    if weapon.is_ranged == (mode == "strike"):
        return f"The {weapon.name} is a {weapon.kind} weapon."
    if carried.state != "drawn":
        return f"The {weapon.name} is {carried.state}. Draw it first."
    if weapon.is_ranged and not carried.loaded:
        return f"The {weapon.name} is empty. Reload it first."
    return None


class _Attack(ComplexAction):
    reveals = True
    difficulty: Level | None = None
    modifier: Bonus = 0
    advantage: Bonus = 0
    whole_group: bool = False

    def shots_at(self) -> tuple[str, ...]:
        """One target for each roll."""
        raise NotImplementedError

    def attempt(self, state: State, one: Combatant, number: int) -> Attempt:
        raise NotImplementedError

    def begin(self, play: Play) -> Habit:
        """Spend what the attack uses up, and say what to start from next turn."""
        raise NotImplementedError

    def authorise(self, play: Play) -> None:
        super().authorise(play)
        if self.whole_group:
            require_gm(play, "attack with a whole group")
        if self.modifier or self.advantage:
            require_gm(play, "put a modifier or an Advantage on an attack")

    def check_targets(self, play: Play, field: str) -> None:
        for who in self.shots_at():
            refuse_if(why_not_target(play, who), field)
            if who == self.who:
                raise Refusal("Pick someone else as the target.", field)
            if not play.is_fighting(who):
                raise Refusal(f"{play.combatants[who].name} is not in this fight.", field)

    def resolve(self, play: Play) -> None:
        spend_action(play, self.who)
        habit = self.begin(play)
        play.put(replace(play.combatants[self.who], habit=habit))
        blows: dict[str, list[tuple[str | None, str | None]]] = {}
        for number, who in enumerate(self.shots_at()):
            attempt = self.attempt(play, play.combatants[self.who], number)
            blows.setdefault(who, []).append(attempt.roll(play))
        for who, latest in blows.items():
            remember_blows(play, who, latest)

    def afterwards(self, play: Play) -> None:
        if not self.whole_group:
            super().afterwards(play)
            return
        while same := self._hand_on(play):
            play.reveal(same.who)
            if same.holders_to_ask(play):
                same.run(play)  # declared: the volley goes on when it is let through
                return
            earlier = [play.combatants[who] for who in self.aimed_at()]
            same.resolve(play)
            # A volley leaves no moment to spend a chip in, so it counts as one attack.
            for was in earlier:
                now = play.combatants[was.id]
                play.put(replace(now, blows=was.blows + now.blows))

    def _hand_on(self, play: Play) -> Self | None:
        """End the turn, and find the same attack for the next on the card, if there is one."""
        fight = play.running
        turns.close_turn(fight)
        turns.drop_the_fallen(play)
        coming = [] if fight.turns else turns.still_to_act(play, fight)
        if not coming or fight.hand_of(coming[0][1]) is not fight.hand_of(self.who):
            return None
        turns.move_on(play)
        same = self.model_copy(update={"who": fight.current, "typed": ()})
        try:
            same.check(play)
        except Refusal:
            return None
        return same if all(play.combatants[who].is_up for who in self.aimed_at()) else None

    def preview(self, play: Play) -> Preview:
        self.check(play)
        one, odds = play.combatants[self.who], []
        for number in range(len(self.shots_at())):
            # Staked chips go on the first roll alone.
            attempt = self.attempt(play, replace(one, staked=()) if number else one, number)
            if (known := self._known_odds(play, attempt)) and known not in odds:
                odds.append(known)
        names = listed(play.combatants[who].name for who in self.aimed_at())
        return Preview(tuple(odds), f"{self.button()} {names}", self._warning(play))

    def _warning(self, play: Play) -> str:
        """It names every opposing holder in sight, since their standing answers are private."""
        fight, one = play.running, play.combatants[self.who]
        holders = [play.combatants[who] for who in fight.holds]
        names = listed(h.name for h in holders if h.is_hero != one.is_hero and not h.hidden)
        may_interrupt = names and not fight.turns[-1].spent
        return f"Holding, and may interrupt: {names}." if may_interrupt else ""

    def button(self) -> str:
        raise NotImplementedError

    def _known_odds(self, play: Play, attempt: Attempt) -> Odds | None:
        return attempt.odds() if play.sender.sight(attempt.target) >= Sight.DEFENCES else None


def _body_part(written: str) -> str:
    return written.lower().removeprefix("the ")


class Shoot(_Attack):
    do = "shoot"
    weapon: Name
    mode: Literal["aimed", "snap"] = "aimed"
    targets: Annotated[tuple[Id, ...], Field(min_length=1, max_length=FASTEST_RATE)]
    shots: Annotated[int, Field(ge=1, le=FASTEST_RATE)] = 1  # shared out, if more than `targets`
    range: Range | None = None
    cover: Annotated[int, Field(ge=0, le=MOST_COVER)] = 0
    called: Annotated[OptionalName, AfterValidator(_body_part)] = ""

    def authorise(self, play: Play) -> None:
        super().authorise(play)
        # A player's program may name the difficulty, if some range and cover would give it.
        if self.difficulty not in {None, *range(MEDIOCRE, GREAT + MOST_COVER + 1)}:
            require_gm(play, "set a difficulty that no range and cover give", "difficulty")

    def shots_at(self) -> tuple[str, ...]:
        return tuple(islice(cycle(self.targets), max(self.shots, len(self.targets))))

    def check(self, play: Play) -> None:
        one, shots = play.combatants[self.who], len(self.shots_at())
        weapon = weapon_of(one, self.weapon)
        refuse_if(why_not_attack(play, self.who, weapon, self.mode), "weapon")
        if self.mode == "aimed" and shots > 1:
            raise Refusal("An aimed shot is one shot at one target.", "targets")
        if "shots" in self.model_fields_set and self.shots < shots:
            raise Refusal(f"{shots} targets take at least {shots} shots.", "shots")
        if shots > weapon.rate:
            most = counted(weapon.rate, "shot")
            raise Refusal(f"The {weapon.name} fires at most {most} in a flurry.", "targets")
        if shots > (loaded := one.weapons[weapon.name].loaded):
            raise Refusal(f"The {weapon.name} has only {counted(loaded, 'shot')} left.", "targets")
        if self.called and self.mode == "snap" and not play.running.turns[-1].may_call:
            raise Refusal("A called shot needs aim, or an Ace on a Quick Draw.", "called")
        self.check_targets(play, "targets")
        for who in self.targets if self.difficulty is None else ():
            self._range(one, play.combatants[who])

    def intent(self, play: Play) -> str:
        return "takes aim at" if self.mode == "aimed" else "is about to snap-fire at"

    def button(self) -> str:
        shots = len(self.shots_at())
        return f"Fire {shots} shots at" if shots > 1 else "Fire at"

    def begin(self, play: Play) -> Habit:
        weapon = weapon_of(play.combatants[self.who], self.weapon)
        set_carried(play, self.who, weapon, fired=len(self.shots_at()))
        return Habit(
            weapon=weapon.name,
            mode=self.mode,
            target=self.targets[-1],
            shots=len(self.shots_at()),
            range=self.range,
            cover=self.cover,
        )

    def _range(self, one: Combatant, target: Combatant) -> tuple[Range, str]:
        """The band, and how the log puts it. Unless one is picked, the mat says which."""
        yards, weapon = distance(one, target), weapon_of(one, self.weapon)
        band = self.range or ("short" if yards is None else range_band(yards, weapon))
        if band is None:
            reach = f"the {weapon.name} reaches {4 * weapon.range}"
            raise Refusal(f"{target.name} is {yards:.1f} yards away, and {reach}.", "range")
        measured = "" if yards is None else f" ({yards:.1f} yards)"
        return band, f"{band.replace('_', '-')} range{measured}"

    def attempt(self, state: State, one: Combatant, number: int) -> Attempt:
        weapon, shots = weapon_of(one, self.weapon), len(self.shots_at())
        is_aimed = self.mode == "aimed"
        terms = [weapon.name, "aimed" if is_aimed else f"snap shot {number + 1} of {shots}"]
        words = ""
        if self.difficulty is None:
            band, words = self._range(one, state.combatants[self.shots_at()[number]])
            difficulty = RANGES[band] + self.cover
            terms.append(words)
            terms += [f"cover +{self.cover}"] if self.cover else []
        else:
            difficulty = self.difficulty
            terms.append(f"difficulty set at {LADDER.word(difficulty)}")
        called = "" if number else self.called
        terms += [f"called at the {called}"] if called else []
        advantage = self.advantage - (shots - 1)
        pool = gather(state, one, weapon.skill, modifier=self.modifier, advantage=advantage)
        target, difficulty = state.combatants[self.shots_at()[number]], difficulty - is_aimed
        told, measured = ", ".join(terms), words if one.at else ""
        return Attempt("shoots at", pool, difficulty, weapon.rating, target, told, called, measured)

    def _known_odds(self, play: Play, attempt: Attempt) -> Odds | None:
        """Hitting needs no secret, even where the wound does."""
        bare = Odds(attempt.title, attempt.pool.chance(attempt.difficulty), "to hit")
        return super()._known_odds(play, attempt) or bare


class Strike(_Attack):
    do = "strike"
    target: Id
    weapon: OptionalName | None = None

    def authorise(self, play: Play) -> None:
        super().authorise(play)
        if self.difficulty is not None:
            require_gm(play, "overrule a Parry", "difficulty")

    def shots_at(self) -> tuple[str, ...]:
        return (self.target,)

    def _weapon(self, play: Play) -> Weapon | None:
        return weapon_of(play.combatants[self.who], self.weapon) if self.weapon else None

    def check(self, play: Play) -> None:
        refuse_if(why_not_attack(play, self.who, self._weapon(play), "strike"), "weapon")
        self.check_targets(play, "target")

    def intent(self, play: Play) -> str:
        return "lunges at"

    def button(self) -> str:
        return "Strike at"

    def begin(self, play: Play) -> Habit:
        weapon = self._weapon(play)
        return Habit(weapon=weapon.name if weapon else "", mode="strike", target=self.target)

    def attempt(self, state: State, one: Combatant, number: int) -> Attempt:
        weapon = weapon_of(one, self.weapon) if self.weapon else None
        target = state.combatants[self.target]
        strength = one.sheet.attributes["Strength"]
        rating = max(weapon.rating, strength) if weapon else strength - UNARMED_PENALTY
        skill = weapon.skill if weapon else FIGHTIN
        pool = gather(state, one, skill, modifier=self.modifier, advantage=self.advantage)
        terms = weapon.name if weapon else "Unarmed"
        if self.difficulty is None:
            return Attempt("strikes at", pool, target.sheet.parry, rating, target, terms)
        return Attempt("strikes at", pool, self.difficulty, rating, target, f"{terms}, overruled")
