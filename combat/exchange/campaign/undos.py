"""Checking that every undo in a file's log leads to a sound state.

The work must grow with the log, and not with the log times the cast or the scenes. So each undo
is checked for what it changes, and a large table is shown whole only now and then.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial

from combat.exchange.campaign import shape, states
from combat.exchange.campaign.progress import Progress
from combat.exchange.campaign.scene_undos import RewindingScenes
from combat.exchange.places import Fault, reading
from combat.rules.engine import reversals
from combat.rules.engine.documents import Document
from combat.rules.engine.game import AnyGame
from combat.rules.engine.play import AnyState
from combat.rules.engine.state import Combatant, State
from combat.rules.engine.validation import shared_problems, written
from combat.rules.engine.viewer import Viewer
from combat.rules.scenes.travel import MOST_PRESENT

UNDOS_SHOWN_TO_ALL = 100  # earlier states are shown to the GM alone, who sees all of each
SMALL_CAST = 12  # a table of up to this many is shown whole after every undo
_OF_THE_SETTING = {"setting", "scenes", "scene_rows", "shown"}
put_back = partial(reversals.put_back, unknown="forbid")


def check_undos(
    game: AnyGame,
    state: AnyState,
    log: Sequence[shape.Entry],
    seats: Mapping[str, Viewer],
    progress: Progress,
) -> None:
    """Undo everything that stands, as the table would."""
    standing = [(n, one.reversal) for n, one in enumerate(log) if one.undoable and one.reversal]
    standing.reverse()
    table, shown_at = _Rewinding(game, state, seats), 0
    for depth, (index, reversal) in enumerate(progress.through("undos", standing), 1):
        is_recent = depth <= UNDOS_SHOWN_TO_ALL
        # Showing a table costs up to the square of its cast, since fighters are set against others.
        is_due = (depth - shown_at) * SMALL_CAST**2 >= len(table.state.combatants) ** 2
        table.undo(index, reversal)
        if is_recent or is_due or depth == len(standing) or not table.looks_sound(reversal):
            try:
                table.show(index, to_all=is_recent)
            except Fault:
                afresh = _Rewinding(game, state, seats)
                _blame_the_first(afresh, standing[: depth - 1], shown_at)
                raise
            shown_at = depth


def _blame_the_first(
    table: "_Rewinding", undos: Sequence[tuple[int, Document]], sound: int
) -> None:
    """A fault that only the whole table shows may have come with any undo since it was shown."""
    for depth, (index, reversal) in enumerate(undos):
        table.undo(index, reversal)
        if depth >= sound:
            table.show(index, to_all=False)


class _Rewinding:
    """A state that is changed in place, so that an undo costs only what it puts back."""

    def __init__(self, game: AnyGame, state: AnyState, seats: Mapping[str, Viewer]) -> None:
        self._game, self._seats = game, seats
        self._gm = next(seat for seat in seats.values() if seat.is_gm)
        self._cast = dict(state.combatants)
        self._offstage = RewindingScenes(game, state, seats)
        self.state: AnyState = State(state.setting, self._cast, state.fight)
        self.shown = state

    def undo(self, index: int, reversal: Document) -> None:
        game, state = self._game, self.state
        with reading("log", index, "reversal"):
            checked = shape.Reversal.model_validate(reversal)
            known = self._known(checked)
            few = self._offstage.undo(State(state.setting, known), reversal)
            state.setting = few.setting
            if "fight" in reversal:
                state.fight = put_back(game.types.fight, state.fight, reversal["fight"])
            for who in known.keys() - few.combatants.keys():
                del self._cast[who]
            self._cast.update(few.combatants)
            self._game = game.under(state.setting)
            if self._game.types.combatant is not game.types.combatant:
                self._require_carried()

    def _require_carried(self) -> None:
        for one in (*self._cast.values(), *self._offstage.waiting()):
            if type(one) is not self._game.types.combatant:
                raise Fault(("combatants", one.id), "it would be left under other rules")

    def _known(self, reversal: shape.Reversal) -> dict[str, Combatant]:
        named = (*reversal.combatants, *reversal.waited_in)
        return {who: self._cast[who] for who in named if who in self._cast}

    def show(self, index: int, *, to_all: bool) -> None:
        """Every check there is, on the whole table."""
        cast = sorted(self._cast.values(), key=lambda one: one.joined)
        state = replace(self.state, combatants={one.id: one for one in cast})
        changed = {one.id for one in cast if one is not self.shown.combatants.get(one.id)}
        viewers = self._seats.values() if to_all else [self._gm]
        try:
            states.check_state(self._game, state, changed)
            states.prove_undone(self._game, state, viewers)
        except Fault as fault:
            after = f"undoing it would break {written(fault.place)}: {fault.cause}"
            raise Fault(("log", index, "reversal"), after) from None
        self.shown = state

    def looks_sound(self, reversal: Document) -> bool:
        """By what the latest undo changed. If it does not, `show` has the last word."""
        changed = {*reversal.get("combatants", ()), *reversal.get("waited_in", ())}
        try:
            self._show_alone(changed, is_new_setting=bool(_OF_THE_SETTING & {*reversal}))
            return self._fits_the_table(reversal, changed)
        except Exception:  # noqa: BLE001 (a spoilt state can raise anything in a game's code)
            return False

    def _show_alone(self, changed: Collection[str], *, is_new_setting: bool) -> None:
        """The setting and those who changed, checked and shown as a table of their own."""
        setting = self.state.setting
        if setting.asks and not is_new_setting:
            setting = replace(setting, asks=())
        named = (*changed, *(ask.who for ask in setting.asks))
        if named or is_new_setting:
            few: AnyState = State(setting, {w: self._cast[w] for w in named if w in self._cast})
            states.check_combatants(self._game, few, changed)
            if is_new_setting:
                states.check_state(self._game, few, ())
            states.prove_undone(self._game, few, [self._gm])

    def _fits_the_table(self, reversal: Document, changed: Collection[str]) -> bool:
        game, state, fight = self._game, self.state, self.state.fight
        if any(who not in self._cast for who in changed) or len(self._cast) > MOST_PRESENT:
            states.check_state(game, state, ())  # anything may have named whoever has gone
        if fight is None:
            return True
        if fields := reversal.get("fight"):
            news = type(fight)(**{name: getattr(fight, name) for name in fields})
            if any(shared_problems(replace(state, fight=news))) or any(game.turns.problems(state)):
                return False
            game.turns.moment(state)
            game.turns.order(state)
        return True
