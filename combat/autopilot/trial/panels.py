"""What a trial adds to the table's page: a hint, the visitor's own buttons, and the ending."""

from django.conf import settings

from combat.autopilot.orders import orders_at
from combat.autopilot.strategies.games import reactions, trial_of
from combat.autopilot.trial.visitor import visitor_at
from combat.screens.fragment import Partial, Screen, region, screen_of
from combat.table.storage.snapshot import Seat, Table


class Hint(Partial):
    template = "autopilot/trial_hint.html"
    words: str
    is_for_gm: bool = False


class Ending(Partial):
    template = "autopilot/trial_ending.html"
    is_won: bool
    rules: str
    may_repeat: bool  # a host key would have to be typed first


class VisitorButtons(Partial):
    template = "autopilot/visitor_buttons.html"
    gm_title: str


def add_to_screen(table: Table, seat: Seat, screen: Screen) -> Screen:
    visitor = visitor_at(table)
    panel = _panel(table, seat) if visitor else None
    buttons = VisitorButtons(table.game.wording.gm) if seat.seat == visitor else None
    regions = [region("trial", panel), region("host", buttons)]
    if isinstance(panel, Ending):  # it has the one main button
        regions += [region("between"), region("welcome")]
    return {**screen, **screen_of(regions)}


def _panel(table: Table, seat: Seat) -> Hint | Ending | None:
    trial, state = trial_of(table.game), table.state
    if not trial or seat.role == "spectator":
        return None
    if seat.is_gm:
        return Hint("From here you see every secret, and can play or undo anything.", True)
    standing = [one for one in state.combatants.values() if one.is_up]
    if state.fight is None:
        sides = {one.sheet.side for one in standing}
        ending = Ending("heroes" in sides, table.game.key, not settings.PHUDGE_HOST_KEY)
        return ending if len(sides) < 2 else None
    if orders_at(table).paused:
        return Hint(f"The autopilot is paused, from the {table.game.wording.gm}'s seat.")
    able = (*reactions(table.game, state), *(one.id for one in standing))
    own = [who for who in able if state.combatants[who].seat == seat.seat]
    return Hint(trial.hint(state, own[0]) if own else "You are out of it. The others fight on.")
