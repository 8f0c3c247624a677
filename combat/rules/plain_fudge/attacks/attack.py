"""The attack command: a turn's action, from the roll to hit to the marked box."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from combat.rules.commands.grabs import grab_note
from combat.rules.commands.pulled_blows import BlowKind, pulled_note
from combat.rules.commands.wounds import why_not_target
from combat.rules.engine.aiming import Aim
from combat.rules.engine.command import Preview, RollingCommand, require_gm
from combat.rules.engine.fields import Bonus, Id, OptionalName
from combat.rules.plain_fudge.attacks.attempt import Answer, Attempt
from combat.rules.plain_fudge.attacks.reach import CLOSE, Difficulty, difficulty_at, farthest
from combat.rules.plain_fudge.attacks.strike import Strike
from combat.rules.plain_fudge.sheet import Weapon
from combat.rules.plain_fudge.state import Combatant, Play, State
from combat.rules.plain_fudge.turns import TurnCommand, take_action, why_not_act
from combat.rules.powers.preview import with_riders
from combat.rules.refusal import Refusal, refuse_if
from combat.rules.scenes.cover import HEAVY, NO_LINE, Cover, cover_for, no_line
from combat.rules.scenes.mat import distance
from combat.rules.words import counted, listed, quoted


def in_melee(state: State, strike: Strike, modifier: int = 0) -> Attempt:
    is_answered = state.setting.rules.combat == "simultaneous" and strike.target.is_up
    answer = Answer.of(state.fight, strike.target) if is_answered and state.fight else None
    return Attempt(strike, modifier, answer=answer)


class Attack(RollingCommand, TurnCommand):
    """Typed dice are the attacker's: to hit, then for damage."""

    do = "attack"
    target: Id
    weapon: OptionalName = ""  # by default the last that it used, or else its first
    difficulty: OptionalName = ""  # the GM's for a shot, in place of what range and cover give
    cover: Annotated[int, Field(ge=0, le=HEAVY)] | None = None  # by default, as the walls give
    modifier: Bonus = 0  # to hit
    blow: BlowKind = "full"

    def authorise(self, play: Play) -> None:
        super().authorise(play)
        if self.modifier:
            require_gm(play, "put a modifier on an attack", "modifier")
        if self.difficulty:
            require_gm(play, "set a shot's difficulty", "difficulty")

    def _weapon(self, play: Play) -> Weapon:
        refuse_if(why_not_act(play, self.who))
        one = play.combatants[self.who]
        weapon = one.sheet.weapon(self.weapon or one.last_weapon)
        if weapon is None and self.weapon:
            known = listed(one.sheet.attack_names(), "or")
            raise Refusal(f"{one.name} has no weapon {quoted(self.weapon)}. Use {known}.", "weapon")
        weapon = weapon or one.sheet.usable_weapons[0]
        if weapon.range and self.blow != "full":
            raise Refusal(f"{weapon.name} is ranged, so it cannot be pulled or grab.", "blow")
        if self.difficulty and not weapon.range:
            raise Refusal(f"{weapon.name} is for melee, where the target rolls.", "difficulty")
        if self.target == self.who:
            raise Refusal("Pick someone else as the target.", "target")
        refuse_if(why_not_target(play, self.target), "target")
        return weapon

    def _cover(self, play: Play, target: Combatant, *, as_known: bool) -> Cover:
        """The GM's stating it, or the difficulty, allows a blocked line."""
        one, is_named = play.combatants[self.who], target.id == self.target
        stated = self.cover if is_named else None
        cover = cover_for(play, one, target, CLOSE, stated, as_known=as_known)
        is_allowed = play.sender.is_gm and is_named and (cover.is_stated or self.difficulty)
        return cover._replace(is_blocked=False) if is_allowed else cover

    def _at(self, play: Play, strike: Strike, cover: Cover) -> Attempt | None:
        """None if it is out of range."""
        if not strike.weapon.range:
            return in_melee(play, strike, self.modifier)
        if self.difficulty and strike.target.id == self.target:
            level = play.game.ruleset.level(self.difficulty, "difficulty")
            return Attempt(strike, self.modifier, Difficulty(level, is_stated=True))
        difficulty = difficulty_at(strike.weapon, distance(strike.one, strike.target), cover)
        return difficulty and Attempt(strike, self.modifier, difficulty)

    def _attempt(self, play: Play, *, as_known: bool = False) -> Attempt:
        """With `as_known`, from nothing that lies in the fog."""
        weapon = self._weapon(play)
        one, target = play.combatants[self.who], play.combatants[self.target]
        if (cover := self._cover(play, target, as_known=as_known)).is_blocked:
            raise Refusal(no_line(one, target), "target")
        if attempt := self._at(play, Strike(one, weapon, target, self.blow), cover):
            return attempt
        reach = counted(farthest(weapon), "yard")
        raise Refusal(f"{target.name} is too far: {weapon.name} reaches {reach}.", "target")

    def run(self, play: Play) -> None:
        play.reveal(self.who)
        attempt, fight = self._attempt(play), play.running
        if attempt.answer and attempt.answer.can_wound:
            play.reveal(self.target)
            attempt = self._attempt(play)
        self.take_up_dice(play)
        take_action(play, self.who)
        used = attempt.strike.weapon.name
        play.put(replace(play.combatants[self.who], last_weapon=used, last_target=self.target))
        if answer := attempt.answer:
            fight.pressed = {**fight.pressed, self.target: answer.earlier + 1}
            if answer.can_wound:
                take_action(play, self.target)
        attempt.roll(play)
        self.end_if_asked(play)

    def preview(self, play: Play) -> Preview:
        attempt = self._attempt(play, as_known=not play.sender.is_gm)
        one, weapon, target, _ = attempt.strike
        known, track = attempt.known_to(play.sender), play.game.ruleset.track
        odds, notes = known and known.odds(), []
        if self.blow == "grab":
            button = f"Grab {target.name}"
            notes.append(grab_note(play.game.conditions.strength))
        elif self.blow == "pulled":
            button = f"Pull a blow at {target.name}"
            notes.append(pulled_note(track.label(track.levels[0])))
        else:
            button = f"{'Shoot at' if weapon.range else 'Attack'} {target.name}"
            odds = odds and with_riders(play, odds, one, weapon.name, target)
        if not weapon.range and (yards := distance(one, target) or 0) > farthest(weapon):
            button += f", {counted(round(yards, 1), 'yard')} away"
            notes.insert(0, "That looks out of reach: move closer, or ask the GM.")
        if known and not weapon.range and (terms := ", ".join(attempt.terms)):
            notes.append(f"{terms[0].upper()}{terms[1:]}.")
        return Preview((odds,) if odds else (), button, " ".join(notes))

    def aims(self, play: Play, targets: Sequence[str]) -> Iterator[Aim]:
        if self.target not in targets:
            return
        one, weapon = play.combatants[self.who], self._weapon(play)
        for target in (play.combatants[who] for who in targets):
            yards = distance(one, target)
            cover = self._cover(play, target, as_known=not play.sender.is_gm)
            if cover.is_blocked:
                yield Aim(target.id, yards, None, terms=(NO_LINE,), is_blocked=True)
            elif attempt := self._at(play, Strike(one, weapon, target, self.blow), cover):
                known, shot = attempt.known_to(play.sender), attempt.difficulty
                is_far = not shot and (yards or 0) > farthest(weapon)
                words = (shot.terms, shot.cover.remark) if shot else ((), "")
                yield Aim(target.id, yards, known.chance() if known else None, is_far, *words)
            else:
                yield Aim(target.id, yards, None, is_out_of_reach=True, terms=("out of range",))
