"""The seam between the table and a game: all that a Fudge game has to supply."""

import json
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from importlib import resources
from typing import Any, ClassVar, Generic

from combat.rules.core.autopilot import Autopilot
from combat.rules.engine.command import Command
from combat.rules.engine.fields import read
from combat.rules.engine.play import Play
from combat.rules.engine.sheet import Sheet
from combat.rules.engine.sheet_merge import Renames
from combat.rules.engine.state import C, F, Options, S, State
from combat.rules.engine.validation import Problem
from combat.rules.engine.viewer import Sight, Viewer
from combat.rules.fudge.ladder import Ladder
from combat.rules.fudge.track import Track, Wound
from combat.rules.refusal import Malformed

Facts = dict[str, Any]


class Game(Generic[C, F, S]):
    key: ClassVar[str]  # the name of its folders, and its name in saved data
    title: ClassVar[str]
    tagline: ClassVar[str]
    gm_title: ClassVar[str] = "GM"
    heroes_title: ClassVar[str] = "Heroes"
    ladder: ClassVar[Ladder]
    track: ClassVar[Track]
    round_seconds: ClassVar[int]
    units: ClassVar[str] = "yards"  # of distance, in the plural
    mat_size: ClassVar[tuple[float, float]] = (48, 32)
    token_size: ClassVar[float] = 2
    reference: ClassVar[Mapping[str, Any]] = {}  # tables and helpers that its templates use
    skill_names: ClassVar[Sequence[str]] = ()  # offered while typing; any other is allowed

    sheet_type: type[Sheet]
    options_type: type[Options]
    combatant_type: type[C]
    fight_type: type[F]
    setting_type: type[S]
    commands: Sequence[type[Command]]
    autopilot: Autopilot[C, F, S] | None = None  # without one: no forecast and no trial either

    # What the shared commands call on.

    def settle(self, play: Play[C, F, S]) -> None:
        """After every command: cope with whoever came, left, fell or rose, and find the turn."""
        raise NotImplementedError

    def end_turn(self, play: Play[C, F, S], who: str) -> None:
        raise NotImplementedError

    def give_turn(self, play: Play[C, F, S], who: str) -> None:
        """The GM's correction: make it this fighter's turn."""
        raise NotImplementedError

    def fit_to_sheet(self, combatant: C, before: Sheet | None) -> C:
        """Set up whatever follows from a new or edited sheet."""
        return combatant

    def follow_renames(self, play: Play[C, F, S], before: C, renames: Renames) -> None:
        """Called after an edit that renames rows of a sheet, for what is kept by their names."""

    def place_wound(self, play: Play[C, F, S], who: str, wound: Wound) -> Wound:
        """A last word on a wound that has found its box."""
        return wound

    def after_wounds(self, play: Play[C, F, S], before: C) -> None:
        """Called whenever a combatant's wounds have changed."""

    def after_blows(self, play: Play[C, F, S], who: str, blows: Sequence[tuple[str, str]]) -> None:
        """Called when the GM has wounded someone, with each level dealt and where it landed."""

    def pass_time(self, play: Play[C, F, S], seconds: int) -> None:
        play.setting = replace(play.setting, clock=play.setting.clock + seconds)

    def after_session_change(self, play: Play[C, F, S]) -> None:
        """Called when a play session has opened or closed."""

    def moment(self, state: State[C, F, S]) -> Hashable:
        """Changes whenever a command that was made for the turn goes stale."""
        fight = state.fight
        return fight and (fight.round, fight.phase, fight.turns_begun, fight.current)

    def flaws(self, state: State[C, F, S]) -> Iterable[Problem]:
        """What is wrong with the game's own fields, in a state from a file. Play leaves none."""
        return ()

    # What a seat is shown. Add only what `sight` or `viewer` allows.

    def order(self, state: State[C, F, S]) -> Sequence[str]:
        raise NotImplementedError

    def describe(self, state: State[C, F, S], combatant: C, sight: Sight) -> Facts:
        """The game's own part of one combatant's entry in the view."""
        raise NotImplementedError

    def describe_table(self, state: State[C, F, S], viewer: Viewer) -> Facts:
        """The game's own part of the view's top level."""
        return {}

    def backdrop(self, state: State[C, F, S]) -> object:
        """All that `describe` reads besides the combatant. While it stands, entries are reused."""
        return state.setting, state.fight

    def felt(self, state: State[C, F, S], view: Facts) -> Facts:
        """The data for the game's `felt` macro, from the GM's view or from the public one.

        It is not asked for again when only a combatant's wounds, gear or place have changed.
        """
        raise NotImplementedError

    def prompt(self, state: State[C, F, S], viewer: Viewer, view: Facts) -> Facts:
        """The data for the game's `now` macro. Equal data is rendered once."""
        raise NotImplementedError

    def announcement(self, state: State[C, F, S], viewer: Viewer, view: Facts) -> str:
        """Whom the fight is waiting for, in a line for a webhook."""
        current = view["combatants"].get(view["current"])
        return f"{current['name']}'s turn" if current else f"The {self.gm_title} is acting"

    def details(self, state: State[C, F, S], viewer: Viewer, who: str) -> Facts:
        """More about one combatant that `viewer` can see, for the game's dialogs."""
        return {}

    def reach(self, state: State[C, F, S], who: str) -> float | None:
        """How far a `move` could take this combatant now, if at all."""
        return None

    # The same for every game.

    def new_state(self, options: object = None) -> State[C, F, S]:
        chosen = read(self.options_type, options or {}, "options")
        return State(self.setting_type(options=chosen), {})

    def panels(self, state: State[C, F, S], viewer: Viewer, view: Facts) -> Mapping[str, Facts]:
        return {"felt": self.felt(state, view), "now": self.prompt(state, viewer, view)}

    def level(self, written: object, field: str) -> int:
        try:
            return self.ladder.level(written)
        except ValueError as error:
            raise Malformed(str(error), field) from None

    def wound_level(self, written: str, field: str = "level") -> str:
        try:
            return self.track.level(written)
        except ValueError as error:
            raise Malformed(str(error), field) from None

    @cached_property
    def command_named(self) -> Mapping[str, type[Command]]:
        return {command.do: command for command in self.commands}

    @cached_property
    def ready_made(self) -> Sequence[Sheet]:
        """The heroes and foes in the `ready_made.json` beside the game's class."""
        file = resources.files(type(self).__module__.rpartition(".")[0]) / "ready_made.json"
        sheets = json.loads(file.read_text("utf-8")) if file.is_file() else []
        return [read(self.sheet_type, sheet) for sheet in sheets]


AnyGame = Game[Any, Any, Any]
