"""What the GM can do to one combatant in any game."""

from typing import NamedTuple

from combat.rules.commands.fights import GiveTurn, JoinFight, SitOut, Surprise
from combat.rules.commands.ownership import Assign, Mark
from combat.rules.commands.wounds import FightOn, GiveWound, Heal
from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.seen import AnySeen
from combat.rules.fudge.track import DEAD
from combat.screens.fragment import Partial
from combat.screens.payload import Payload, command
from combat.screens.shared.choices import Option
from combat.table.seen_table import AnySeenTable


class Toggle(NamedTuple):
    label: str
    is_on: bool
    flip: Payload


class GmTools(Partial, kw_only=True):
    template = "table/gm_tools.html"
    who: str
    toggles: tuple[Toggle, ...]
    may_be_given_turn: bool
    is_dead: bool
    seats: tuple[Option, ...]
    seat: str
    group: str

    @property
    def give_turn(self) -> Payload:
        return command(GiveTurn, who=self.who)

    @property
    def flip_dead(self) -> Payload:
        return command(Heal if self.is_dead else GiveWound, who=self.who, level=DEAD)

    @property
    def assign(self) -> Payload:
        return command(Assign, who=self.who)

    @property
    def set_group(self) -> Payload:
        return command(Mark, who=self.who)


def gm_tools(table: AnySeenTable, one: AnySeen) -> GmTools | None:
    seen = table.perception
    if not seen.viewer.is_gm:
        return None
    is_waiting = one.id in seen.fighting and one.is_up and seen.current is not one
    players = ((player.seat, player.name) for player in table.players)
    return GmTools(
        who=one.id,
        toggles=_toggles(seen, one),
        may_be_given_turn=seen.phase == "turns" and is_waiting,
        is_dead=one.is_dead,
        seats=(("", f"The {seen.game.wording.gm}"), *players),
        seat=one.seat or "",
        group=one.group or "",
    )


def _toggles(seen: AnyPerception, one: AnySeen) -> tuple[Toggle, ...]:
    """Only those that mean something for this combatant now."""
    who, is_fighting, toggles = one.id, one.id in seen.fighting, []
    if not one.is_hero:
        hide = command(Mark, who=who, hidden=not one.hidden)
        veil = command(Mark, who=who, mysterious=not one.mysterious)
        toggles.append(Toggle("Hidden", bool(one.hidden), hide))
        toggles.append(Toggle("Mysterious", bool(one.mysterious), veil))
    if seen.round == 1 and is_fighting:
        surprise = command(Surprise, who=who, surprised=who not in seen.surprised)
        toggles.append(Toggle("Surprised", who in seen.surprised, surprise))
    if one.status == "down" or one.fights_on:
        fight_on = command(FightOn, who=who, fights_on=not one.fights_on)
        toggles.append(Toggle("Fights on", bool(one.fights_on), fight_on))
    if seen.is_fight:
        sit_out = command(SitOut if is_fighting else JoinFight, who=who)
        is_bystander = one.side == "bystanders"
        label = "In the fight" if is_bystander else "Sits out"
        toggles.append(Toggle(label, is_fighting == is_bystander, sit_out))
    return tuple(toggles)
