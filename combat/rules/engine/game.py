"""A game, as the few small parts that the table asks it for."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import resources
from typing import Any, Generic

from combat.rules.chance import Chance
from combat.rules.engine.command import Command
from combat.rules.engine.fields import read
from combat.rules.engine.group_rules import GroupRules
from combat.rules.engine.hooks import TurnOrder, Upkeep, WoundRules
from combat.rules.engine.options import Options
from combat.rules.engine.perception import Perception
from combat.rules.engine.play import AnyState
from combat.rules.engine.runner import Outcome
from combat.rules.engine.sheet import Sheet
from combat.rules.engine.state import C, F, S, State
from combat.rules.engine.usual_conditions import PLAIN_CONDITIONS, UsualConditions
from combat.rules.engine.view import View
from combat.rules.engine.viewer import Viewer
from combat.rules.fudge.ruleset import Ruleset
from combat.rules.growth.prices import PriceList
from combat.rules.house_rules.carrying import Carrier
from combat.rules.house_rules.editions import HouseRules
from combat.rules.house_rules.renames import known_or_guessed
from combat.rules.powers.hooks import PowerRules

Performer = Callable[["AnyGame", AnyState, Command, Viewer, Chance, Mapping[str, Viewer]], Outcome]


@dataclass(frozen=True, kw_only=True)
class Wording:
    tagline: str
    gm: str = "GM"
    heroes: str = "Heroes"


@dataclass(frozen=True, kw_only=True)
class Scale:
    """The game's unit of distance, and the usual sizes in it."""

    units: str = "yards"  # in the plural
    mat_size: tuple[float, float] = (48, 32)
    token_size: float = 2
    close: float = 2  # near enough to open a door, or to lean over a fence
    square: float = 2  # of a map maker's grid


@dataclass(frozen=True, kw_only=True)
class StateTypes(Generic[C, F, S]):
    """The classes that the game's saved documents are read into."""

    sheet: type[Sheet]
    options: type[Options]
    combatant: type[C]
    fight: type[F]
    campaign: type[S]


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[C, F, S]):
    """A new game must supply the parts that have no default.

    ruleset: the ladder, attributes, skills, wound track and length of a round.
    types: subclasses of `Sheet`, `Combatant` and `Fight`, and `Options` and `CampaignState` or
        subclasses. The options dialog is drawn from the fields.
    commands: `SHARED_COMMANDS`, a subclass of `checks.Check` with `throw` and `odds`, and its own.
    turns: `settle` runs after every game command, copes with whoever came, left or fell, and finds
        the turn. For a fixed order, subclass `RankedOrder`. With a `problems` method, import
        checks the ids and cards in the fight's own fields.
    scale: to let players move in a fight, also give `turns` a `reach`, and add a `move` command
        as toys/moving.py does.
    wounds: what a wound brings with it, beyond its box.
    upkeep: follows a new sheet, time and sessions. `follow_renames`, with the sheet's
        `rename_traits` and `traits_named`, keeps whatever refers to a renamed trait.
    powers: deals a power's damage and Wind, and rolls its traits. The sheet's `vocabulary` says
        which effects the game has. List a subclass of `Use` in `commands`, and have `turns` call
        powers/turn_start.py.
    conditions: the usual ones, for the picker.
    groups: proposes and plays each member's turn. List `PlayGroup` in `commands` too. With its
        `tactics`, a subclass of `Tactics`, members use powers.
    perception: adds facts that a seat may know, and what it may do. Its `seen_type` adds a
        combatant's, as far as `sight` allows. `view` puts those facts in the API.
    ready_made_in: it may also hold ready_made_scenes.json, whose picture `ready-made-NAME` is
        floors/NAME.webp, which scripts/draw_floors.py makes from the SVG beside it. Browsers keep
        those, so a new layout needs a new name.
    house_rules: its `edition` makes a `Game` from a campaign's settings. List a `RulesCommand` in
        `commands`.
    """

    key: str  # the name of its folders, and its name in saved data
    title: str
    wording: Wording
    ruleset: Ruleset
    scale: Scale = field(default_factory=Scale)
    types: StateTypes[C, F, S]
    commands: Sequence[type[Command]]
    turns: TurnOrder[C, F, S]
    wounds: WoundRules[C, F, S] = field(default_factory=WoundRules)
    upkeep: Upkeep[C, F, S] = field(default_factory=Upkeep)
    powers: PowerRules[C, F, S] = field(default_factory=PowerRules)
    conditions: UsualConditions = PLAIN_CONDITIONS
    groups: GroupRules[C, F, S] = field(default_factory=GroupRules)
    prices: PriceList | None = None  # without them, the game has no advancement
    performer: Performer | None = None  # stands round `play_out`, to see each command whole
    perception: type[Perception[C, F, S, Any]] = Perception
    view: type[View[Any, Any]] = View
    ready_made_in: str = ""  # the package that holds its ready_made.json
    house_rules: HouseRules | None = None  # if each campaign has settings of its own

    def under(self, setting: S) -> "Game[C, F, S]":
        """The game as this campaign has set it up."""
        own = self.house_rules
        if own is None or (settings := vars(setting)["rules"]) is own.settings:
            return self
        return own.edition(settings)

    @cached_property
    def from_shipped(self) -> Carrier | None:
        """For what is ready-made, unless it can be read as it is written."""
        own, sheet = self.house_rules, self.types.sheet
        if own is None or (shipped := own.shipped.types.sheet) is sheet:
            return None
        renames = known_or_guessed(shipped.ruleset, sheet.ruleset, own.renames)
        return Carrier(shipped, sheet, renames)

    def new_state(self, options: object = None) -> State[C, F, S]:
        chosen = read(self.types.options, options or {}, "options")
        own: dict[str, Any] = {"rules": self.house_rules.settings} if self.house_rules else {}
        return State(self.types.campaign(options=chosen, **own), {})

    @cached_property
    def command_named(self) -> Mapping[str, type[Command]]:
        return {command.do: command for command in self.commands}

    @cached_property
    def ready_made(self) -> Sequence[Sheet]:
        if not self.ready_made_in:
            return ()
        file = resources.files(self.ready_made_in) / "ready_made.json"
        start = self.house_rules and self.house_rules.starting_set
        written = start.file["bestiary"] if start else json.loads(file.read_text("utf-8"))
        if carrier := self.from_shipped:
            return [carrier.sheet(read(carrier.old, sheet)) for sheet in written]
        return [read(self.types.sheet, sheet) for sheet in written]


AnyGame = Game[Any, Any, Any]
