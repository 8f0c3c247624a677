"""Fate chips: handing them out, and spending them on a roll, a fresh wound or Scratches."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from combat.rules.commands import wounds
from combat.rules.deadlands.chips.chip import Chip
from combat.rules.deadlands.chips.pot import draw_chip, in_order, pot
from combat.rules.deadlands.health import blows
from combat.rules.deadlands.health.damage import change_blow, label_of
from combat.rules.deadlands.ruleset import TRACK
from combat.rules.deadlands.state import Combatant, Play, State
from combat.rules.engine.command import Command, OwnCommand
from combat.rules.engine.events import Event, Line
from combat.rules.engine.fields import Id
from combat.rules.fudge.ladder import Ladder
from combat.rules.fudge.track import Wound
from combat.rules.refusal import Refusal, refuse_if
from combat.rules.words import counted, listed

ALL = 99
WOUND_LEVELS: dict[Chip, int] = {"white": 1, "red": 2, "blue": 3, "legend": ALL}
SCRATCHES: dict[Chip, int] = {"white": 2, "red": 4, "blue": ALL, "legend": ALL}
DRAWN_EACH_SESSION = 3
KEPT_BETWEEN_SESSIONS = 4
MOST_CHIPS = 30


class ChipsMoved(Event, kind="deadlands.chips_moved"):
    rule = "chips"
    how: Literal["drawn", "given", "staked", "taken_back", "returned"]
    chips: tuple[Chip, ...]

    def line(self, ladder: Ladder) -> Line:
        words = {
            "drawn": "draws chips",
            "given": "is given a chip",
            "staked": "sets a chip on the next roll",
            "taken_back": "takes back",
            "returned": "returns to the pot",
        }
        return self.saying(words[self.how], listed(self.chips))


class WoundSoftened(Event, kind="deadlands.wound_softened"):
    rule = "chips"
    chip: Chip
    was: str | None
    now: str | None

    def line(self, ladder: Ladder) -> Line:
        gain = f"{label_of(self.was)} becomes {label_of(self.now)}"
        return self.saying(f"spends a {self.chip} chip", gain, "good")


class ScratchesRecovered(Event, kind="deadlands.scratches_recovered"):
    rule = "chips"
    chip: Chip
    scratches: int

    def line(self, ladder: Ladder) -> Line:
        gain = f"{counted(self.scratches, 'Scratch', 'Scratches')} recovered"
        return self.saying(f"spends a {self.chip} chip", gain, "good")


def _less(chips: tuple[Chip, ...], chip: Chip) -> tuple[Chip, ...]:
    index = chips.index(chip)
    return chips[:index] + chips[index + 1 :]


def _receive(play: Play, who: str, chip: Chip) -> None:
    one = play.combatants[who]
    play.put(replace(one, chips=in_order((*one.chips, chip))))


def _draw_for(play: Play, who: str, count: int) -> tuple[Chip, ...]:
    drawn = []
    for _ in range(count):
        if chip := draw_chip(play):
            _receive(play, who, chip)
            drawn.append(chip)
    return tuple(drawn)


def after_session_change(play: Play) -> None:
    """Players draw three as a session opens, and keep their best four as it closes."""
    for one in list(play.combatants.values()):
        if not play.setting.in_session:
            held = in_order((*one.chips, *one.staked))
            if lost := held[:-KEPT_BETWEEN_SESSIONS]:
                play.confide(ChipsMoved(who=one.name, how="returned", chips=lost), one)
            if held:
                play.put(replace(one, chips=held[-KEPT_BETWEEN_SESSIONS:], staked=()))
        elif one.is_hero and one.status != "dead":
            drawn = _draw_for(play, one.id, DRAWN_EACH_SESSION)
            if drawn:
                play.confide(ChipsMoved(who=one.name, how="drawn", chips=drawn), one)
    if not play.setting.in_session:
        play.setting = replace(play.setting, marshal_chips=())


def softened(one: Combatant, index: int, chip: Chip) -> blows.Change | None:
    """What a chip would make of one of the fresh blows. None if full boxes would undo it."""
    number = blows.latest_wounding(one) or 0
    rank = blows.severity(blows.attacks_on(one)[number].blows[index].dealt) - WOUND_LEVELS[chip]
    change = blows.changed(one, number, index, TRACK.levels[rank] if rank >= 0 else None)
    return change if blows.severity(change.now) < blows.severity(change.was) else None


def recovered(one: Combatant, chip: Chip) -> list[Wound]:
    """The Scratches that a chip would take off."""
    scratches = [wound for wound in one.wounds if wound.level == "scratch"]
    return [] if one.status == "dead" else scratches[: SCRATCHES[chip]]


def purse(state: State, one: Combatant) -> tuple[Chip, ...]:
    """The Marshal's own chips serve any foe that no player runs."""
    is_marshals = not one.is_hero and one.seat is None
    return (*one.chips, *(state.setting.marshal_chips if is_marshals else ()))


def pay_chip(play: Play, who: str, chip: Chip) -> Combatant:
    one = play.combatants[who]
    if chip not in purse(play, one):
        raise Refusal(f"{one.name} has no {chip} chip.", "chip")
    if chip in one.chips:
        return play.put(replace(one, chips=_less(one.chips, chip)))
    play.setting = replace(play.setting, marshal_chips=_less(play.setting.marshal_chips, chip))
    return one


class GiveChip(Command):
    """A chip of a named colour, or one drawn blind."""

    do = "give_chip"
    who: Id
    chip: Chip | None = None

    def run(self, play: Play) -> None:
        one = play.combatants[self.who]
        if len(one.chips) >= MOST_CHIPS:
            raise Refusal(f"{one.name} cannot hold more than {MOST_CHIPS} chips.")
        chip = self.chip or draw_chip(play)
        if chip is None or pot(play).get(chip) == 0:
            raise Refusal("The pot has no such chip left.", "chip")
        _receive(play, self.who, chip)
        play.confide(ChipsMoved(who=one.name, how="given", chips=(chip,)), one)


class SpendChip(OwnCommand):
    do = "spend_chip"
    chip: Chip
    on: Literal["roll", "wound", "scratches", "nothing"]
    blow: Annotated[int, Field(ge=0)] | None = None

    def run(self, play: Play) -> None:
        one = pay_chip(play, self.who, self.chip)
        if self.on == "wound":
            self._on_wound(play, one)
        elif self.on == "scratches":
            self._on_scratches(play, one)
        elif self.on == "roll":
            refuse_if(wounds.why_not_harm(one))
            play.put(replace(one, staked=in_order((*one.staked, self.chip))))
            play.confide(ChipsMoved(who=one.name, how="staked", chips=(self.chip,)), one)
        else:
            play.confide(ChipsMoved(who=one.name, how="returned", chips=(self.chip,)), one)

    def _on_wound(self, play: Play, one: Combatant) -> None:
        fresh = blows.fresh_blows(play, one)
        index = next(iter(fresh), 0) if self.blow is None else self.blow
        if index not in fresh:
            raise Refusal(f"{one.name} has no fresh wound to spend a chip on.", "on")
        blows.close_earlier_attacks(play, self.who)
        change = softened(play.combatants[self.who], index, self.chip)
        if change is None:
            raise Refusal("The lighter boxes are full, so that chip would change nothing.", "chip")
        event = WoundSoftened(who=one.name, chip=self.chip, was=change.was, now=change.now)
        change_blow(play, self.who, change, event)

    def _on_scratches(self, play: Play, one: Combatant) -> None:
        refuse_if(wounds.why_not_harm(one))
        gone, left = recovered(one, self.chip), list(one.wounds)
        if not gone:
            raise Refusal(f"{one.name} has no Scratches.", "on")
        for scratch in gone:
            left.remove(scratch)
        blows.close_earlier_attacks(play, self.who)
        wounds.set_wounds(play, self.who, left)
        event = ScratchesRecovered(who=one.name, chip=self.chip, scratches=len(gone))
        wounds.tell_of_wounds(play, one, event)


class TakeBackChips(OwnCommand):
    """Chips set on a roll that has not been made yet."""

    do = "take_back_chips"

    def run(self, play: Play) -> None:
        one = play.combatants[self.who]
        if not one.staked:
            raise Refusal(f"{one.name} has no chip set on a roll.")
        play.put(replace(one, chips=in_order((*one.chips, *one.staked)), staked=()))
        play.confide(ChipsMoved(who=one.name, how="taken_back", chips=one.staked), one)
