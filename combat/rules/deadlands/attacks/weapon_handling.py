"""Handling weapons: drawing, the Quick Draw, reloading and putting away."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from combat.rules.commands.wounds import inflict
from combat.rules.deadlands.attacks.weapons import Weapon, WeaponState
from combat.rules.deadlands.characters.sheet import Sheet
from combat.rules.deadlands.health.blows import remember_blows
from combat.rules.deadlands.initiative import turns
from combat.rules.deadlands.initiative.complex_actions import (
    ComplexAction,
    spend_action,
    why_not_act,
    why_not_act_at_leisure,
)
from combat.rules.deadlands.initiative.intents import Intent
from combat.rules.deadlands.rolls import gather, margin, throw
from combat.rules.deadlands.state import Carried, Combatant, Play, State
from combat.rules.engine.command import Command, OwnCommand, Preview
from combat.rules.engine.events import Event, Line, fared
from combat.rules.engine.fields import Id, Name
from combat.rules.fudge.ladder import Ladder
from combat.rules.refusal import Refusal, refuse_if
from combat.rules.words import quoted

QUICK_DRAW = "Quick Draw"
Handling = Literal["drawn", "picked_up", "reloaded", "holstered", "dropped"]
_HANDLINGS: dict[Handling, str] = {
    "drawn": "draws",
    "picked_up": "picks up",
    "reloaded": "reloads",
    "holstered": "holsters",
    "dropped": "drops",
}
_QUICK_DRAW_OUTCOMES = {
    "ace": "an Ace: may attack at once, and call the shot",
    "success": "in time to attack at once",
    "failure": "it takes the whole action",
    "dropped": "a bust: it is dropped",
    "misfired": "a bust: it fires into a foot",
}


class Handled(Event, kind="deadlands.handled"):
    rule = "weapons"
    how: Handling
    weapon: str = ""

    def line(self, ladder: Ladder) -> Line:
        return self.saying(f"{_HANDLINGS[self.how]} the {self.weapon or 'weapon'}")


class QuickDrew(Event, kind="deadlands.quick_drew"):
    rule = "quick-draw"
    weapon: str
    outcome: Literal["ace", "success", "failure", "dropped", "misfired"]

    def line(self, ladder: Ladder) -> Line:
        outcome = f"{ladder.word(self.rolls[0].result)}, {_QUICK_DRAW_OUTCOMES[self.outcome]}"
        well = self.outcome in {"ace", "success"}
        return self.saying(f"quick-draws the {self.weapon}", outcome, fared(well))


class WeaponSet(Event, kind="deadlands.weapon_set"):
    weapon: str
    state: WeaponState
    loaded: int | None = None

    def line(self, ladder: Ladder) -> Line:
        loaded = "" if self.loaded is None else f", with {self.loaded} loaded"
        return self.saying(f"now has the {self.weapon} {self.state}{loaded}")


def carried_weapons(one: Combatant, before: Sheet | None) -> dict[str, Carried]:
    """A weapon that stays on an edited sheet stays as drawn and as loaded as it was."""
    weapons = {}
    for weapon in one.sheet.weapons:
        old = before and before.weapon(weapon.name)
        full = weapon.shots if weapon.loaded is None else weapon.loaded
        carried = one.weapons[old.name] if old else Carried(weapon.state, full)
        weapons[weapon.name] = fitted(carried, weapon)
    return weapons


def fitted(carried: Carried, weapon: Weapon) -> Carried:
    """To a weapon that may have been edited."""
    return Carried("drawn" if weapon.natural else carried.state, min(carried.loaded, weapon.shots))


def _why_not_handle(weapon: Weapon) -> str | None:
    never = f"A natural weapon, such as the {weapon.name}, is never drawn or dropped."
    return never if weapon.natural else None


def weapon_of(one: Combatant, name: str) -> Weapon:
    weapon = one.sheet.weapon(name)
    if weapon is None:
        raise Refusal(f"{one.name} has no weapon called {quoted(name)}.", "weapon")
    return weapon


def set_carried(
    play: Play, who: str, weapon: Weapon, state: WeaponState | None = None, fired: int = 0
) -> None:
    one = play.combatants[who]
    was = one.weapons[weapon.name]
    now = Carried(state or was.state, min(weapon.shots, was.loaded - fired))
    play.put(replace(one, weapons={**one.weapons, weapon.name: now}))


def why_not_draw(state: State, who: str, weapon: Weapon) -> str | None:
    if state.combatants[who].weapons[weapon.name].state == "drawn":
        return _why_not_handle(weapon) or f"The {weapon.name} is already drawn."
    return why_not_act_at_leisure(state, who)


def why_not_quick_draw(state: State, who: str, weapon: Weapon) -> str | None:
    if (place := state.combatants[who].weapons[weapon.name].state) != "holstered":
        return _why_not_handle(weapon) or f"The {weapon.name} is {place}, not holstered."
    return why_not_act(state, who)


def why_not_reload(state: State, who: str, weapon: Weapon) -> str | None:
    carried = state.combatants[who].weapons[weapon.name]
    if not weapon.is_ranged:
        return f"The {weapon.name} takes no ammunition."
    if carried.loaded == weapon.shots:
        return f"The {weapon.name} is full."
    if carried.state == "dropped":
        return f"The {weapon.name} is on the ground. Pick it up first."
    return why_not_act_at_leisure(state, who)


class _WeaponAction(ComplexAction):
    weapon: Name

    def arm(self, play: Play) -> Weapon:
        return weapon_of(play.combatants[self.who], self.weapon)

    def tell(self, play: Play, how: Handling) -> None:
        """A foe's weapon is named only once it is out."""
        one, name = play.combatants[self.who], self.arm(play).name
        event = Handled(who=one.name, how=how, weapon=name)
        if one.weapons[name].state == "drawn":
            play.tell(event, one)
        else:
            play.tell_of_sheet(event, one, cover=Handled(who=one.name, how=how))


class Draw(_WeaponAction):
    do = "draw"

    def check(self, play: Play) -> None:
        refuse_if(why_not_draw(play, self.who, self.arm(play)), "weapon")

    def intent(self) -> Intent:
        return "draw"

    def resolve(self, play: Play) -> None:
        spend_action(play, self.who)
        weapon = self.arm(play)
        was_dropped = play.combatants[self.who].weapons[weapon.name].state == "dropped"
        set_carried(play, self.who, weapon, "drawn")
        self.tell(play, "picked_up" if was_dropped else "drawn")


class Reload(_WeaponAction):
    do = "reload"

    def check(self, play: Play) -> None:
        refuse_if(why_not_reload(play, self.who, self.arm(play)), "weapon")

    def intent(self) -> Intent:
        return "reload"

    def resolve(self, play: Play) -> None:
        spend_action(play, self.who)
        set_carried(play, self.who, self.arm(play), fired=-self.arm(play).shots)
        self.tell(play, "reloaded")


class QuickDraw(_WeaponAction):
    do = "quick_draw"

    def check(self, play: Play) -> None:
        refuse_if(why_not_quick_draw(play, self.who, self.arm(play)), "weapon")

    def intent(self) -> Intent:
        return "quick_draw"

    def resolve(self, play: Play) -> None:
        spend_action(play, self.who)
        fight, one, weapon = play.running, play.combatants[self.who], self.arm(play)
        roll = throw(play, gather(play, one, QUICK_DRAW), weapon.quick_draw)
        if roll.bust:
            can_fire = weapon.is_ranged and one.weapons[weapon.name].loaded > 0
            outcome = "misfired" if play.chance.die() < 0 and can_fire else "dropped"
        elif margin(roll, weapon.quick_draw) is None:
            outcome = "failure"
        else:
            outcome = "ace" if roll.ace else "success"
            ready = replace(fight.turns[-1], quick_drawn=weapon.name, may_call=roll.ace)
            turns.update_turn(fight, ready)
        place: WeaponState = "dropped" if outcome == "dropped" else "drawn"
        set_carried(play, self.who, weapon, place, fired=outcome == "misfired")
        play.tell(QuickDrew(who=one.name, weapon=weapon.name, outcome=outcome, rolls=(roll,)), one)
        if outcome == "misfired":
            remember_blows(play, self.who, [("hurt", inflict(play, self.who, "hurt").level)])

    def preview(self, play: Play) -> Preview:
        pool = gather(play, play.combatants[self.who], QUICK_DRAW)
        return Preview((pool.odds(self.arm(play).quick_draw),))


def why_not_put_away(state: State, who: str, weapon: Weapon) -> str | None:
    if reason := _why_not_handle(weapon):
        return reason
    if state.combatants[who].weapons[weapon.name].state != "drawn":
        return f"The {weapon.name} is not drawn."
    return turns.why_not_free(state, who) if state.is_fighting(who) else None


class PutAway(OwnCommand):
    """Holstering or dropping a weapon is a simple action."""

    do = "put_away"
    weapon: Name
    state: Literal["holstered", "dropped"] = "holstered"

    def run(self, play: Play) -> None:
        one = play.combatants[self.who]
        weapon = weapon_of(one, self.weapon)
        refuse_if(why_not_put_away(play, self.who, weapon), "weapon")
        set_carried(play, self.who, weapon, self.state)
        play.tell(Handled(who=one.name, how=self.state, weapon=weapon.name), one)


class SetWeapon(Command):
    """The GM's correction."""

    do = "set_weapon"
    plays = "anywhere"
    who: Id
    weapon: Name
    state: WeaponState | None = None
    loaded: Annotated[int, Field(ge=0)] | None = None

    def run(self, play: Play) -> None:
        one = play.combatants[self.who]
        weapon = weapon_of(one, self.weapon)
        was = one.weapons[weapon.name]
        if self.state not in {None, "drawn"}:
            refuse_if(_why_not_handle(weapon), "state")
        loaded = was.loaded if self.loaded is None else self.loaded
        if loaded > weapon.shots:
            raise Refusal(f"The {weapon.name} holds only {weapon.shots}.", "loaded")
        set_carried(play, self.who, weapon, self.state, fired=was.loaded - loaded)
        state, shown = self.state or was.state, loaded if weapon.is_ranged else None
        event = WeaponSet(who=one.name, weapon=weapon.name, state=state, loaded=shown)
        play.tell_of_sheet(event, one)
