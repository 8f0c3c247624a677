"""Shooting: one aimed shot, or a flurry."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import cycle, islice
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from combat.rules.deadlands.attacks.attack import RANGES, Attack, why_not_attack
from combat.rules.deadlands.attacks.cover import COVER_WORDS, remember_cover, remembered_cover
from combat.rules.deadlands.attacks.hits import Attempt, Shot
from combat.rules.deadlands.attacks.reach import CLOSE
from combat.rules.deadlands.attacks.weapon_handling import set_carried, weapon_of
from combat.rules.deadlands.attacks.weapons import FASTEST_RATE, Range, Weapon
from combat.rules.deadlands.initiative.intents import Intent
from combat.rules.deadlands.rolls import Pool, gather
from combat.rules.deadlands.ruleset import GREAT, MEDIOCRE, MOST_COVER
from combat.rules.deadlands.state import Combatant, Habit, Play, State
from combat.rules.engine.aiming import Aim
from combat.rules.engine.command import require_gm
from combat.rules.engine.fields import Id, Name, OptionalName
from combat.rules.fudge.odds import Odds
from combat.rules.refusal import Refusal, refuse_if
from combat.rules.scenes.cover import NO_COVER, NO_LINE, cover_for, is_worked_out
from combat.rules.scenes.mat import distance
from combat.rules.words import counted

POINT_BLANK_YARDS = 2


def range_band(yards: float, weapon: Weapon) -> Range | None:
    reaches = (POINT_BLANK_YARDS, weapon.range, 2 * weapon.range, 4 * weapon.range)
    return next((band for band, far in zip(RANGES, reaches, strict=True) if yards <= far), None)


def _body_part(written: str) -> str:
    return written.lower().removeprefix("the ")


class Shoot(Attack):
    do = "shoot"
    weapon: Name
    mode: Literal["aimed", "snap"] = "aimed"
    targets: Annotated[tuple[Id, ...], Field(min_length=1, max_length=FASTEST_RATE)]
    shots: Annotated[int, Field(ge=1, le=FASTEST_RATE)] = 1  # shared out, if more than `targets`
    range: Range | None = None
    cover: Annotated[int, Field(ge=0, le=MOST_COVER)] = 0  # unless it is given, as the walls give
    # Kept apart, since a declared shot is saved without its defaults and a stated 0 must last.
    states_cover: SkipJsonSchema[bool] = False
    called: Annotated[OptionalName, AfterValidator(_body_part)] = ""

    @model_validator(mode="before")
    @classmethod
    def _note_a_stated_cover(cls, written: Any) -> Any:
        is_stated = isinstance(written, dict) and "cover" in written
        return {**written, "states_cover": True} if is_stated else written

    @property
    def _stated_cover(self) -> int | None:
        return self.cover if self.states_cover else None

    def authorise(self, play: Play) -> None:
        super().authorise(play)
        # A player's program may name the difficulty, if some range and cover would give it.
        if self.difficulty not in {None, *range(MEDIOCRE, GREAT + MOST_COVER + 1)}:
            require_gm(play, "set a difficulty that no range and cover give", "difficulty")

    def shots_at(self) -> tuple[str, ...]:
        return tuple(islice(cycle(self.targets), max(self.shots, len(self.targets))))

    def is_stated(self) -> bool:
        return self.difficulty is not None or self.states_cover

    def check_terms(self, play: Play) -> None:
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

    def intent(self) -> Intent:
        return self.mode

    def button(self) -> str:
        shots = len(self.shots_at())
        return f"Fire {shots} shots at" if shots > 1 else "Fire at"

    def begin(self, play: Play) -> Habit:
        weapon = weapon_of(play.combatants[self.who], self.weapon)
        set_carried(play, self.who, weapon, fired=len(self.shots_at()))
        if self.difficulty is None:
            remember_cover(play, self.targets, self.cover)
        return Habit(
            weapon=weapon.name,
            mode=self.mode,
            target=self.targets[-1],
            shots=len(self.shots_at()),
            range=self.range,
            cover=self.cover,
        )

    def _range(self, one: Combatant, target: Combatant) -> tuple[Range, float | None]:
        """The band, and the yards on the mat. Unless a band is picked, the mat says which."""
        yards, weapon = distance(one, target), weapon_of(one, self.weapon)
        band = self.range or ("short" if yards is None else range_band(yards, weapon))
        if band is None:
            reach = f"the {weapon.name} reaches {4 * weapon.range}"
            raise Refusal(f"{target.name} is {yards:.1f} yards away, and {reach}.", "range")
        return band, yards and round(yards, 1)

    def attempt(self, state: State, one: Combatant, number: int, as_known: bool = False) -> Attempt:
        weapon, at = weapon_of(one, self.weapon), self.shots_at()
        target, band, yards, difficulty = state.combatants[at[number]], None, None, self.difficulty
        cover = NO_COVER
        if difficulty is None:
            band, yards = self._range(one, target)
            cover = cover_for(state, one, target, CLOSE, self._stated_cover, as_known=as_known)
            difficulty = RANGES[band] + cover.level
        shot = Shot(
            mode=self.mode,
            number=number + 1,
            out_of=len(at),
            range=band,
            yards=yards,
            cover=cover.level,
            cover_words=cover.remark if cover is not NO_COVER and is_worked_out(state) else "",
            difficulty=self.difficulty,
            called="" if number else self.called,
        )
        advantage = self.advantage - (len(at) - 1)
        pool = gather(state, one, weapon.skill, modifier=self.modifier, advantage=advantage)
        difficulty -= self.mode == "aimed"
        return Attempt(pool, difficulty, weapon.rating, target, weapon.name, shot)

    def aims(self, play: Play, targets: Sequence[str]) -> Iterator[Aim]:
        """Anyone but its own targets is behind the cover that is worked out, or else remembered."""
        one, chance = play.combatants[self.who], cache(Pool.chance)
        shots, has_walls, is_players = (
            len(self.shots_at()),
            is_worked_out(play),
            not play.sender.is_gm,
        )
        for target in (play.combatants[who] for who in targets):
            usual = None if has_walls else remembered_cover(play, target)
            cover = self._stated_cover if target.id in self.targets else usual
            stated = {"cover": cover or 0, "states_cover": cover is not None}
            same = self.model_copy(update={"targets": (target.id,), "shots": shots, **stated})
            yards, line = (
                distance(one, target),
                cover_for(play, one, target, CLOSE, as_known=is_players),
            )
            if same.is_stopped_by(line, is_players=is_players):
                yield Aim(target.id, yards, None, terms=(NO_LINE,), is_blocked=True)
                continue
            try:
                attempt = same.attempt(play, one, 0, is_players)
            except Refusal:
                yield Aim(target.id, yards, None, is_out_of_reach=True)
            else:
                odds, words = chance(attempt.pool, attempt.difficulty), attempt.cover_words
                yield Aim(target.id, yards, odds, terms=same._terms(attempt.shot), cover=words)

    def _terms(self, shot: Shot | None) -> tuple[str, ...]:
        called = (f"at the {self.called}",) if self.called else ()
        if shot is None or shot.range is None:
            return ("difficulty set", *called)
        return (shot.range.replace("_", "-"), shot.cover_words or COVER_WORDS[shot.cover], *called)

    def _known_odds(self, play: Play, attempt: Attempt) -> Odds | None:
        """Hitting needs no secret, even where the wound does."""
        bare = Odds(attempt.title, attempt.pool.chance(attempt.difficulty), "to hit")
        return super()._known_odds(play, attempt) or bare
