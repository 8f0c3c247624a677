"""What shooting and fighting share: who may attack, with what, and a whole group's volley."""

from dataclasses import replace
from typing import Self

from pydantic.json_schema import SkipJsonSchema

from combat.rules.deadlands.attacks.hits import Attempt
from combat.rules.deadlands.attacks.reach import CLOSE
from combat.rules.deadlands.attacks.weapons import Range, Weapon
from combat.rules.deadlands.characters.sheet import UNARMED
from combat.rules.deadlands.health.blows import remember_blows
from combat.rules.deadlands.initiative import turns
from combat.rules.deadlands.initiative.complex_actions import (
    ComplexAction,
    spend_action,
    why_not_act,
    why_not_target,
)
from combat.rules.deadlands.ruleset import FAIR, GOOD, GREAT, MEDIOCRE, Level
from combat.rules.deadlands.state import Combatant, Habit, Play, State
from combat.rules.engine.command import Preview, require_gm
from combat.rules.engine.fields import Bonus
from combat.rules.engine.viewer import Sight, is_unseen
from combat.rules.fudge.odds import Odds
from combat.rules.powers.preview import with_riders
from combat.rules.powers.resolving import ride_on_hit
from combat.rules.refusal import Refusal, refuse_if
from combat.rules.scenes.cover import Cover, cover_for, no_line
from combat.rules.words import listed

RANGES: dict[Range, int] = {"point_blank": MEDIOCRE, "short": FAIR, "medium": GOOD, "long": GREAT}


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


class Attack(ComplexAction):
    reveals = True
    difficulty: Level | None = None
    modifier: Bonus = 0
    advantage: Bonus = 0
    whole_group: bool = False
    # Set on a player's, so that it still needs a clear line when holders have let it through.
    needs_line: SkipJsonSchema[bool] = False

    def shots_at(self) -> tuple[str, ...]:
        """One target for each roll."""
        raise NotImplementedError

    def attempt(self, state: State, one: Combatant, number: int, as_known: bool = False) -> Attempt:
        """With `as_known`, from nothing that lies in the fog."""
        raise NotImplementedError

    def check_terms(self, play: Play) -> None:
        """All but the line to each target."""
        raise NotImplementedError

    def is_stated(self) -> bool:
        """Whether the command says how hard it is, in place of what the table would work out."""
        return self.difficulty is not None

    def is_stopped_by(self, cover: Cover, *, is_players: bool) -> bool:
        """Only the GM's word allows a blocked line."""
        return cover.is_blocked and (is_players or self.needs_line or not self.is_stated())

    def check(self, play: Play) -> None:
        self.check_terms(play)
        self._check_lines(play, as_known=False)

    def _check_lines(self, play: Play, *, as_known: bool) -> None:
        one = play.combatants[self.who]
        for field, who in self.named():
            if who != self.who:
                cover = cover_for(play, one, play.combatants[who], CLOSE, as_known=as_known)
                if self.is_stopped_by(cover, is_players=as_known):
                    raise Refusal(no_line(one, play.combatants[who]), field)

    def run(self, play: Play) -> None:
        # The GM's own may be run within a player's command, as a group's turn goes on.
        is_players = not play.sender.is_gm and play.sender.controls(play.combatants[self.who])
        if is_players and self.is_stated() and not self.needs_line:
            self.model_copy(update={"needs_line": True}).run(play)
        else:
            super().run(play)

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
        if habit != (one := play.combatants[self.who]).habit:
            play.put(replace(one, habit=habit))
        blows: dict[str, list[tuple[str | None, str | None]]] = {}
        hits = []
        for number, who in enumerate(self.shots_at()):
            attempt = self.attempt(play, play.combatants[self.who], number)
            is_hit, dealt = attempt.roll(play)
            blows.setdefault(who, []).extend(dealt)
            hits += [who] * (is_hit and attempt.blow == "full")
        for who in hits:  # after the flurry, so that a push cannot cut it short
            blows[who] += ride_on_hit(play, self.who, habit.weapon or UNARMED, who)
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
                play.put(replace(now, blows=was.blows + now.blows, earlier=was.earlier))

    def _hand_on(self, play: Play) -> Self | None:
        """End the turn, and find the same attack for the next on the card, if there is one."""
        fight = play.running
        turns.close_turn(fight)
        turns.drop_the_fallen(play)
        coming = [] if fight.turns else turns.still_to_act(play, fight)
        if not coming or fight.hand_of(coming[0][1]) is not fight.hand_of(self.who):
            return None
        turns.move_on(play)
        if turns.open_turn(play):
            return None
        same = self.model_copy(update={"who": fight.current, "typed": ()})
        try:
            same.check(play)
        except Refusal:
            return None
        return same if all(play.combatants[who].is_up for who in self.aimed_at()) else None

    def preview(self, play: Play) -> Preview:
        one, odds, as_known = play.combatants[self.who], [], not play.sender.is_gm
        self.check_terms(play)
        self._check_lines(play, as_known=as_known)
        for number in range(len(self.shots_at())):
            # Staked chips go on the first roll alone.
            attempt = self.attempt(
                play, replace(one, staked=()) if number else one, number, as_known
            )
            if (known := self._known_odds(play, attempt)) and known not in odds:
                odds.append(known)
        names = listed(play.combatants[who].name for who in self.aimed_at())
        return Preview(tuple(odds), f"{self.button()} {names}", self._warning(play))

    def _warning(self, play: Play) -> str:
        """It names every opposing holder in sight, since their standing answers are private."""
        fight, one = play.running, play.combatants[self.who]
        holders = [play.combatants[who] for who in fight.holds]
        names = listed(h.name for h in holders if h.is_foe != one.is_foe and not is_unseen(h))
        may_interrupt = names and not fight.turns[-1].spent
        return f"Holding, and may interrupt: {names}." if may_interrupt else ""

    def button(self) -> str:
        raise NotImplementedError

    def _known_odds(self, play: Play, attempt: Attempt) -> Odds | None:
        sight = play.sender.sight(attempt.target)
        if sight < Sight.DEFENCES:
            return None
        if attempt.blow != "full":
            return attempt.odds(sight)
        one, weapon = play.combatants[attempt.pool.who], attempt.weapon or UNARMED
        return with_riders(play, attempt.odds(sight), one, weapon, attempt.target)
