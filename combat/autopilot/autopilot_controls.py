"""The GM's strip beside the prompt: who is being played, Pause, and Play this turn."""

from dataclasses import dataclass

from combat.autopilot.commands import PlayTurn, SetAutopilot
from combat.autopilot.orders import orders_at
from combat.autopilot.playing import playing_now
from combat.autopilot.strategies.games import has_strategy, strategy_for
from combat.rules.engine.perception import perceive
from combat.screens.fragment import Partial, Region, Screen, region
from combat.screens.games import SCREENS
from combat.screens.payload import Payload, command
from combat.table.storage.snapshot import Seat, Table

_MOST_OFFERED = 3


@dataclass(frozen=True)
class Awaited:
    """Someone whom the table waits for, and whom the autopilot could play."""

    id: str
    name: str
    is_current: bool

    @property
    def play(self) -> Payload:
        return command(PlayTurn, who=self.id)


class Controls(Partial):
    template = "autopilot/controls.html"
    playing: tuple[str, ...]  # names
    awaited: tuple[Awaited, ...]
    has_standing_orders: bool
    is_paused: bool
    trouble: str

    @property
    def pause_or_resume(self) -> Payload:
        return command(SetAutopilot, paused=not self.is_paused)


def add_to_screen(table: Table, seat: Seat, screen: Screen) -> Screen:
    if not seat.is_gm:
        return screen
    state, orders = table.state, orders_at(table)
    if state.fight is None or not has_strategy(table.game):
        return {**screen, "autopilot": region("autopilot")}
    playing, current = playing_now(table), state.fight.current
    awaited = [
        Awaited(who, state.combatants[who].name, who == current)
        for who in strategy_for(table.game).waiting_for(state)
        if who not in playing
    ]
    controls = Controls(
        playing=tuple(state.combatants[who].name for who in playing),
        awaited=tuple(awaited[:_MOST_OFFERED]),
        has_standing_orders=orders.are_standing,
        is_paused=orders.paused and orders.are_standing,
        trouble=orders.trouble,
    )
    screen = {**screen, "autopilot": region("autopilot", controls)}
    if playing and not awaited:
        return {**screen, "now": _quiet_prompt(table, seat, frozenset({*playing, current or ""}))}
    return screen


def _quiet_prompt(table: Table, gm: Seat, played: frozenset[str]) -> Region:
    """These are not the GM's to play, so the prompt makes no call and opens no turn."""
    seen = perceive(table.game, table.state, gm)
    seen.played_elsewhere = played
    return region("now", *SCREENS[table.game.key].prompt(seen))
