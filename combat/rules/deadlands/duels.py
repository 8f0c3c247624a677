"""A duel: a stare-down, and then the draw, which opens a fight. All of it is our ruling."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Literal

from combat.rules.commands.fights import Start
from combat.rules.commands.wounds import why_not_up
from combat.rules.deadlands.attacks.weapon_handling import QUICK_DRAW, set_carried, weapon_of
from combat.rules.deadlands.attacks.weapons import Weapon
from combat.rules.deadlands.duellists import Duel, Duellist
from combat.rules.deadlands.initiative.turns import begin_turn
from combat.rules.deadlands.rolls import Pool, gather, throw
from combat.rules.deadlands.ruleset import FAIR, LADDER
from combat.rules.deadlands.state import Combatant, Habit, Play, State, Turn
from combat.rules.engine.command import Command, Preview, RollingCommand
from combat.rules.engine.events import Event, Line
from combat.rules.engine.fields import Bonus, Id, OptionalName
from combat.rules.engine.viewer import Sight, is_unseen
from combat.rules.fudge import odds
from combat.rules.fudge.dice import Modifier
from combat.rules.fudge.ladder import Ladder
from combat.rules.fudge.odds import Fall
from combat.rules.refusal import Refusal, refuse_if

NERVE = ("Overawe", "Guts")  # the better of these is rolled
NO_DUEL = "There is no duel on."


class DuelEvent(Event):
    rule = "duels"


class DuelBegan(DuelEvent, kind="deadlands.duel_began"):
    says = "faces {other} in a duel"
    tone = "heading"
    memorable = True
    other: str


class Stared(DuelEvent, kind="deadlands.stared"):
    def line(self, ladder: Ladder) -> Line:
        (roll,) = self.rolls
        return self.saying(f"stares, with {roll.trait}", ladder.word(roll.result))


class StaredDown(DuelEvent, kind="deadlands.stared_down"):
    tone = "verdict"
    other: str = ""

    def line(self, ladder: Ladder) -> Line:
        won = f"stares {self.other} down, for an Advantage on the draw"
        return self.saying(won if self.who else "Neither blinks")


class WentForGun(DuelEvent, kind="deadlands.went_for_gun"):
    weapon: str

    def line(self, ladder: Ladder) -> Line:
        (roll,) = self.rolls
        outcome = ladder.word(roll.result) + (", a bust" if roll.bust else "")
        return self.saying(f"goes for the {self.weapon}", outcome)


class DeadHeat(DuelEvent, kind="deadlands.dead_heat"):
    says = "Both hands twitch, and stop. Draw again"
    tone = "verdict"


class Outdrew(DuelEvent, kind="deadlands.outdrew"):
    tone = "verdict"
    memorable = True
    other: str = ""
    dropped: bool = False  # by the other

    def line(self, ladder: Ladder) -> Line:
        fumble = ", whose gun falls in the dirt," if self.dropped else ""
        won = f"outdraws {self.other}{fumble} and shoots first"
        return self.saying(won if self.who else "Both guns fall in the dirt")


class DuelCalledOff(DuelEvent, kind="deadlands.duel_called_off"):
    says = "The duel is off"


def guns_of(one: Combatant) -> list[Weapon]:
    """Those that it could fight a duel with."""
    guns = (weapon for weapon in one.sheet.weapons if weapon.is_ranged and not weapon.natural)
    return [g for g in guns if (c := one.weapons[g.name]).loaded and c.state != "dropped"]


def _why_not_duel(one: Combatant) -> str | None:
    return why_not_up(one) or (None if guns_of(one) else f"{one.name} has no loaded gun.")


def duel_in(state: State) -> Duel | None:
    """The duel, if it can go on."""
    duel = state.setting.duel
    if duel is None or state.fight:
        return None
    both = [state.combatants.get(side.who) for side in duel.sides]
    return duel if all(one and not (is_unseen(one) or _why_not_duel(one)) for one in both) else None


def _set(play: Play, duel: Duel | None) -> None:
    play.setting = replace(play.setting, duel=duel)


def settle_duel(play: Play) -> None:
    """It is off once a fight has started round it, or a duellist has left, hidden or fallen."""
    if play.setting.duel and not play.is_backstage and not duel_in(play):
        _set(play, None)
        play.tell(DuelCalledOff())


class StartDuel(Command):
    do = "start_duel"
    who: Id
    target: Id

    def run(self, play: Play) -> None:
        if play.fight or play.setting.duel:
            raise Refusal(f"A {'fight' if play.fight else 'duel'} is already on. End it first.")
        if self.who == self.target:
            raise Refusal("A duel takes two.", "target")
        for field, who in self.named():
            refuse_if(_why_not_duel(play.combatants[who]), field)
        first, second = play.reveal(self.who), play.reveal(self.target)
        for one in (first, second):
            for gun in guns_of(one):
                set_carried(play, one.id, gun, "holstered")
        _set(play, Duel(sides=(Duellist(who=first.id), Duellist(who=second.id))))
        play.tell(DuelBegan(who=first.name, other=second.name))


class EndDuel(Command):
    do = "end_duel"

    def run(self, play: Play) -> None:
        if play.setting.duel is None:
            raise Refusal(NO_DUEL)
        _set(play, None)
        play.tell(DuelCalledOff())


def _score(duel: Duel, result: int, *, is_bust: bool) -> tuple[bool, int]:
    """The higher wins. On the draw a bust loses, whatever its result."""
    return (False, 0) if is_bust and duel.stage == "draw" else (True, result)


def _pool(
    state: State, duel: Duel, one: Combatant, gun: Weapon, modifier: int = 0, advantage: int = 0
) -> Pool:
    if duel.stage == "stare":
        trait = max(NERVE, key=lambda name: one.sheet.trait(name)[1])
        return gather(state, one, trait, modifier=modifier, advantage=advantage)
    advantage += duel.steadier == one.id
    pool = gather(state, one, QUICK_DRAW, modifier=modifier, advantage=advantage)
    heft = (Modifier(gun.name, FAIR - gun.quick_draw),) if gun.quick_draw != FAIR else ()
    return pool._replace(modifiers=(*pool.modifiers, *heft))


class DuelRoll(RollingCommand):
    """Each duellist makes its own, in either order. The second settles the stage."""

    do = "duel_roll"
    stage: Literal["stare", "draw"]  # the one on the sender's screen
    weapon: OptionalName = ""  # by default its first loaded gun
    modifier: Bonus = 0
    advantage: Bonus = 0

    def _terms(self, play: Play) -> tuple[Duel, Duellist, Weapon, Pool]:
        """The duel, the other side, and this one's gun and roll."""
        duel, one = duel_in(play), play.combatants[self.who]
        if duel is None:
            raise Refusal(NO_DUEL)
        ours, theirs = duel.seen_from(self.who)
        if ours.who != self.who:
            raise Refusal(f"{one.name} is not in the duel.", "who")
        if self.stage != duel.stage:
            when = "is over" if self.stage == "stare" else "comes first"
            raise Refusal(f"The stare-down {when}.", "stage")
        if ours.result is not None:
            raise Refusal(f"{one.name} has rolled, and waits for the other.")
        gun = weapon_of(one, self.weapon) if self.weapon else guns_of(one)[0]
        if gun not in guns_of(one):
            raise Refusal(f"The {gun.name} is not a loaded gun at hand.", "weapon")
        return duel, theirs, gun, _pool(play, duel, one, gun, self.modifier, self.advantage)

    def run(self, play: Play) -> None:
        duel, theirs, gun, pool = self._terms(play)
        self.take_up_dice(play)
        roll, one = throw(play, pool), play.combatants[self.who]
        if duel.stage == "stare":
            play.tell(Stared(who=one.name, rolls=(roll,)), one)
        else:
            play.tell(WentForGun(who=one.name, rolls=(roll,), weapon=gun.name), one)
        ours = Duellist(who=self.who, result=roll.result, is_bust=roll.bust, weapon=gun.name)
        sides = (theirs, ours) if theirs is duel.sides[0] else (ours, theirs)
        _set(play, duel := replace(duel, sides=sides))
        if theirs.result is not None:
            _decide(play, duel)

    def preview(self, play: Play) -> Preview:
        duel, theirs, _, pool = self._terms(play)
        other = play.combatants[theirs.who]
        falls: Mapping[Fall, Fraction]
        if theirs.result is not None:
            falls = {Fall(theirs.result, ace=False, bust=theirs.is_bust): Fraction(1)}
            against = f"a roll of {LADDER.word(theirs.result)}"
        elif play.sender.sight(other) >= Sight.SHEET:
            known = other if play.sender.controls(other) else replace(other, staked=())
            their_pool = _pool(play, duel, known, guns_of(other)[0])._replace(is_lucky=False)
            falls = their_pool.falls()
            against = f"{their_pool.trait} {LADDER.word(their_pool.level)}"
        else:
            has_edge = duel.stage == "draw" and duel.steadier == other.id
            falls = Pool("", "", FAIR, removals=has_edge).falls()
            against = f"{other.name}, if only Fair"
        title = f"{pool.trait} {LADDER.word(pool.level)} against {against}"
        chance = sum(_winning_chances(duel, pool.falls(), falls), Fraction())
        return Preview((odds.Odds(title, chance, "to win"),))


def _winning_chances(
    duel: Duel, ours: Mapping[Fall, Fraction], theirs: Mapping[Fall, Fraction]
) -> Iterator[Fraction]:
    for fall, chance in ours.items():
        score = _score(duel, fall.result, is_bust=fall.bust)
        for other, their_chance in theirs.items():
            if score > _score(duel, other.result, is_bust=other.bust):
                yield chance * their_chance


def _decide(play: Play, duel: Duel) -> None:
    def score(side: Duellist) -> tuple[bool, int]:
        return _score(duel, side.result or 0, is_bust=side.is_bust)

    loser, winner = sorted(duel.sides, key=score)
    is_tie = score(loser) == score(winner)
    name, other = play.combatants[winner.who].name, play.combatants[loser.who].name
    afresh = (Duellist(who=duel.sides[0].who), Duellist(who=duel.sides[1].who))
    if duel.stage == "stare":
        _set(play, Duel(sides=afresh, stage="draw", steadier="" if is_tie else winner.who))
        play.tell(StaredDown() if is_tie else StaredDown(who=name, other=other))
    elif is_tie and not winner.is_bust:
        _set(play, replace(duel, sides=afresh))
        play.tell(DeadHeat())
    else:
        play.tell(Outdrew() if is_tie else Outdrew(who=name, other=other, dropped=loser.is_bust))
        _open_fight(play, winner, loser)


def _open_fight(play: Play, winner: Duellist, loser: Duellist) -> None:
    """Those who got a gun out take their first round's turns before any card is dealt."""
    _set(play, None)
    for side, other in ((winner, loser), (loser, winner)):
        one = play.combatants[side.who]
        guns = guns_of(one)  # its sheet may have been edited since it rolled
        gun = next((gun for gun in guns if gun.name == side.weapon), guns[0])
        play.put(replace(one, habit=Habit(weapon=gun.name, mode="aimed", target=other.who)))
        set_carried(play, side.who, gun, "dropped" if side.is_bust else "drawn")
    willing = (w for w, one in play.combatants.items() if not (one.is_bystander or one.gave_up))
    Start.model_construct(combatants=(winner.who, loser.who, *willing)).run(play)
    if armed := [side.who for side in (winner, loser) if not side.is_bust]:
        begin_turn(play.running, Turn(who=armed[0], from_hold=True, followers=tuple(armed[1:])))
