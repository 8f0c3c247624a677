"""A stroke with a melee weapon or bare hands, against the target's Parry."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from math import ceil

from combat.rules.commands.grabs import GRAB_NOTE
from combat.rules.commands.pulled_blows import PULLED_NOTE, BlowKind
from combat.rules.deadlands.attacks.attack import Attack, why_not_attack
from combat.rules.deadlands.attacks.hits import Attempt
from combat.rules.deadlands.attacks.reach import CLOSE
from combat.rules.deadlands.attacks.weapon_handling import weapon_of
from combat.rules.deadlands.attacks.weapons import FIGHTIN, Weapon
from combat.rules.deadlands.initiative.intents import Intent
from combat.rules.deadlands.rolls import Pool, gather
from combat.rules.deadlands.state import Combatant, Habit, Play, State
from combat.rules.engine.aiming import Aim
from combat.rules.engine.command import Preview, require_gm
from combat.rules.engine.fields import Id, OptionalName
from combat.rules.engine.viewer import Sight
from combat.rules.refusal import refuse_if
from combat.rules.scenes.cover import NO_LINE, cover_for
from combat.rules.scenes.mat import distance

UNARMED_PENALTY = 2
PLAINLY_APART = 3  # yards. Reach is the Marshal's to judge, so this only warns
_NOTES = {"pulled": PULLED_NOTE, "grab": GRAB_NOTE}


class Strike(Attack):
    do = "strike"
    target: Id
    weapon: OptionalName | None = None
    blow: BlowKind = "full"

    def authorise(self, play: Play) -> None:
        super().authorise(play)
        if self.difficulty is not None:
            require_gm(play, "overrule a Parry", "difficulty")

    def shots_at(self) -> tuple[str, ...]:
        return (self.target,)

    def _weapon(self, one: Combatant) -> Weapon | None:
        """A grab is made with bare hands, or with a natural weapon."""
        weapon = weapon_of(one, self.weapon) if self.weapon else None
        return None if weapon and self.blow == "grab" and not weapon.natural else weapon

    def check_terms(self, play: Play) -> None:
        weapon = self._weapon(play.combatants[self.who])
        refuse_if(why_not_attack(play, self.who, weapon, "strike"), "weapon")
        self.check_targets(play, "target")

    def intent(self) -> Intent:
        return "strike"

    def button(self) -> str:
        return {"full": "Strike at", "pulled": "Pull a blow at", "grab": "Grab"}[self.blow]

    def preview(self, play: Play) -> Preview:
        foretold = super().preview(play)
        yards = distance(play.combatants[self.who], play.combatants[self.target]) or 0
        away = f", {ceil(round(yards, 2))} yards away" if yards > PLAINLY_APART else ""
        note = f"{_NOTES.get(self.blow, '')} {foretold.note}".strip()
        return replace(foretold, button=foretold.button + away, note=note)

    def aims(self, play: Play, targets: Sequence[str]) -> Iterator[Aim]:
        one, chance = play.combatants[self.who], cache(Pool.chance)
        is_players = not play.sender.is_gm
        for who in targets:
            attempt = self.model_copy(update={"target": who}).attempt(play, one, 0)
            yards = distance(one, attempt.target)
            line = cover_for(play, one, attempt.target, CLOSE, as_known=is_players)
            if self.is_stopped_by(line, is_players=is_players):
                yield Aim(who, yards, None, terms=(NO_LINE,), is_blocked=True)
                continue
            is_known = play.sender.sight(attempt.target) >= Sight.DEFENCES
            odds = chance(attempt.pool, attempt.difficulty) if is_known else None
            yield Aim(who, yards, odds, is_out_of_reach=(yards or 0) > PLAINLY_APART)

    def begin(self, play: Play) -> Habit:
        weapon = self._weapon(play.combatants[self.who])
        return Habit(weapon=weapon.name if weapon else "", mode="strike", target=self.target)

    def attempt(self, state: State, one: Combatant, number: int, as_known: bool = False) -> Attempt:
        weapon = self._weapon(one)
        target = state.combatants[self.target]
        strength = one.sheet.attributes["Strength"]
        rating = max(weapon.rating, strength) if weapon else strength - UNARMED_PENALTY
        skill = weapon.skill if weapon else FIGHTIN
        pool = gather(state, one, skill, modifier=self.modifier, advantage=self.advantage)
        parry = target.sheet.parry if self.difficulty is None else self.difficulty
        name, overruled = weapon.name if weapon else "", self.difficulty is not None
        return Attempt(pool, parry, rating, target, name, overruled=overruled, blow=self.blow)
