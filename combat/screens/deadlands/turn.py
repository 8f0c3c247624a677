"""A turn, for a seat that may take it, and the parts of it that are fetched when opened."""

from combat.rules.commands.fights import EndTurn
from combat.rules.deadlands.attacks.weapon_handling import PutAway
from combat.rules.deadlands.initiative.holds import Hold
from combat.rules.deadlands.moving import Move, SimpleAction
from combat.rules.deadlands.perception.action_options import AttackOption, ShootOption
from combat.rules.deadlands.perception.seen import Seen
from combat.rules.deadlands.perception.table import Perception
from combat.screens.deadlands.action_forms import Adjustments
from combat.screens.deadlands.action_tabs import TabBuilder, TabChoice
from combat.screens.dialog import Builders, OnDemand, Request
from combat.screens.fragment import Partial
from combat.screens.payload import Payload, command
from combat.screens.shared.act_for import ActFor
from combat.screens.shared.action_tabs import ActionTabs
from combat.screens.shared.conditions import held_by
from combat.screens.shared.powers_in_play.panel import PowerButton, power_button


class Turn(Partial):
    template = "deadlands/turn.html"
    who: str
    tabs: ActionTabs | None  # None once the complex action is spent
    barred: tuple[str, ...]
    why_not_hold: str | None
    may_still_move: bool  # on the floor
    free_powers: PowerButton | None  # once the complex action is spent

    @property
    def hold(self) -> Payload:
        return command(Hold, who=self.who)

    @property
    def end(self) -> Payload:
        return command(EndTurn, who=self.who)

    @property
    def simple_actions(self) -> OnDemand:
        return OnDemand(f"simple-actions-{self.who}", "simple-actions", (("who", self.who),))


class SimpleActions(Partial):
    template = "deadlands/simple_actions.html"
    who: str
    pace: float
    why_not_move: str | None
    is_on_mat: bool
    drawn: tuple[str, ...]
    held: tuple[tuple[str, Payload], ...]  # each name, and letting go of them

    @property
    def move(self) -> Payload:
        return command(Move, who=self.who)

    @property
    def do_simply(self) -> Payload:
        return command(SimpleAction, who=self.who)

    def holster(self, weapon: str) -> Payload:
        return command(PutAway, who=self.who, weapon=weapon)

    def drop(self, weapon: str) -> Payload:
        return command(PutAway, who=self.who, weapon=weapon, state="dropped")


def turn_of(seen: Perception, actor: Seen) -> Turn | ActFor | None:
    return _whole_turn(seen) if seen.plays(actor) else ActFor(actor.id, actor.name, seen.round)


def _whole_turn(seen: Perception) -> Turn | None:
    if (turn := seen.turn) is None:
        return None
    builder = TabBuilder(seen, turn)
    may_move = builder.one.at is not None and not turn.why_not_move
    tabs = builder.tabs()
    free_powers = None if tabs else power_button(seen, builder.one)
    return Turn(turn.who, tabs, turn.barred, turn.why_not_hold, may_move, free_powers)


def _asked_turn(request: Request[Perception]) -> TabBuilder | None:
    """None once the turn has passed, since a page may ask just before it hears of that."""
    seen = request.perception
    if seen.actor and seen.actor.id == request.query.get("who") and seen.turn:
        return TabBuilder(seen, seen.turn)
    return None


def _asked_tab(request: Request[Perception]) -> tuple[TabBuilder, TabChoice] | tuple[None, None]:
    tabs = _asked_turn(request)
    choice = tabs.choices.get(request.query.get("tab", "")) if tabs else None
    return (tabs, choice) if tabs and choice else (None, None)


def _turn(request: Request[Perception]) -> Partial | None:
    return _whole_turn(request.perception) if _asked_turn(request) else None


def _action(request: Request[Perception]) -> Partial | None:
    tabs, choice = _asked_tab(request)
    return tabs.form(choice) if tabs and choice else None


def _spread(request: Request[Perception]) -> Partial | None:
    tabs, choice = _asked_tab(request)
    return tabs.spread(choice) if tabs and isinstance(choice, ShootOption) else None


def _adjustments(request: Request[Perception]) -> Partial | None:
    _, choice = _asked_tab(request)
    if request.perception.viewer.is_gm and isinstance(choice, AttackOption):
        return Adjustments(is_shot=isinstance(choice, ShootOption))
    return None


def _simple_actions(request: Request[Perception]) -> Partial | None:
    if (tabs := _asked_turn(request)) is None:
        return None
    one, turn = tabs.one, tabs.turn
    natural = {weapon.name for weapon in one.sheet.weapons if weapon.natural} if one.sheet else ()
    drawn = tuple(w.name for w in one.weapons if w.state == "drawn" and w.name not in natural)
    held = held_by(request.perception, one)
    return SimpleActions(one.id, turn.pace, turn.why_not_move, one.at is not None, drawn, held)


PARTS: Builders = {
    "turn": _turn,
    "action": _action,
    "spread": _spread,
    "adjustments": _adjustments,
    "simple-actions": _simple_actions,
}
