"""Where the shared commands call on a game's own rules: turns, wounds and upkeep."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from typing import Generic

from combat.rules.engine.play import Play
from combat.rules.engine.sheet import Sheet
from combat.rules.engine.sheet_merge import Renames
from combat.rules.engine.state import C, F, S, State
from combat.rules.engine.validation import Problem
from combat.rules.fudge.track import Wound
from combat.rules.powers.hooks import Blow


class TurnOrder(Generic[C, F, S]):
    """Who acts when."""

    def settle(self, play: Play[C, F, S]) -> None:
        """After every command: cope with whoever came, left, fell or rose, and find the turn."""
        raise NotImplementedError

    def end_turn(self, play: Play[C, F, S], who: str) -> None:
        raise NotImplementedError

    def give_turn(self, play: Play[C, F, S], who: str) -> None:
        """The GM's correction: make it this fighter's turn."""
        raise NotImplementedError

    def order(self, state: State[C, F, S]) -> Sequence[str]:
        """The fighters, first to last."""
        raise NotImplementedError

    def moment(self, state: State[C, F, S]) -> Hashable:
        """Changes whenever a command that was made for the turn goes stale."""
        fight = state.fight
        return fight and (fight.round, fight.phase, fight.turns_begun, fight.current)

    def reach(self, state: State[C, F, S], who: str) -> float | None:
        """How far a `move` could take this combatant now, if at all."""
        return None

    def why_not_move(self, state: State[C, F, S], who: str) -> str | None:
        """Asked on a fighter's own turn, before `spend_move`."""
        return None

    def spend_move(self, play: Play[C, F, S], who: str) -> None:
        """Use up what a `move` would, on something else, such as standing up."""

    def problems(self, state: State[C, F, S]) -> Iterable[Problem]:
        """What is wrong with a fight that comes from a file. Play leaves none."""
        return ()


class WoundRules(Generic[C, F, S]):
    """What a wound brings with it, beyond its box."""

    def place_wound(self, play: Play[C, F, S], who: str, wound: Wound) -> Wound:
        """A last word on a wound that has found its box."""
        return wound

    def after_wounds(self, play: Play[C, F, S], before: C) -> None:
        """Called whenever a combatant's wounds have changed."""

    def after_blows(self, play: Play[C, F, S], who: str, blows: Sequence[Blow]) -> None:
        """Called when the GM or a power has dealt someone damage."""


class Upkeep(Generic[C, F, S]):
    """What follows by itself from a new sheet, from time passing and from a session."""

    def fit_to_sheet(self, combatant: C, before: Sheet | None) -> C:
        """Set up whatever follows from a new or edited sheet."""
        return combatant

    def follow_renames(self, play: Play[C, F, S], before: C, renames: Renames) -> None:
        """Called after an edit that renames rows of a sheet, for what is kept by their names."""

    def pass_time(self, play: Play[C, F, S], seconds: int) -> None:
        play.setting = replace(play.setting, clock=play.setting.clock + seconds)

    def after_session_change(self, play: Play[C, F, S]) -> None:
        """Called when a play session has opened or closed."""
