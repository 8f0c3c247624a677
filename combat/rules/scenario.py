"""Scenario files: a fight with its dice and cards written down, played as the GM."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from combat.rules.chance import Chance, Script, ScriptError
from combat.rules.commands.undo import Undo
from combat.rules.engine import reversals, runner
from combat.rules.engine.events import Told
from combat.rules.engine.fields import Input, read
from combat.rules.engine.game import AnyGame
from combat.rules.engine.perception import perceive
from combat.rules.engine.view import Json, view_of
from combat.rules.engine.viewer import GM, Viewer
from combat.rules.games import game_named
from combat.rules.house_rules.command import RulesCommand
from combat.rules.refusal import Refusal

_NOT_THE_COMMAND = {"dice", "cards", "expect", "refused", "note", "key", "version"}
_MARKS = ("group", "hidden", "mysterious")


class Scenario(Input):
    title: str = ""
    note: str = ""
    rules: str
    options: dict[str, Any] = {}
    combatants: list[dict[str, Any]] = []
    steps: list[dict[str, Any]] = []


class Rehearsal:
    """A table that lives only in memory."""

    def __init__(self, game: AnyGame, options: object = None) -> None:
        self.game = game
        self.state = game.new_state(options)
        self.seats: dict[str, Viewer] = {}
        self.version = 0
        self._history: list[tuple[int, reversals.Reversal]] = []

    @classmethod
    def of(cls, scenario: Scenario, edition: AnyGame | None = None) -> "Rehearsal":
        table = cls(edition or game_named(scenario.rules), scenario.options)
        for number, written in enumerate(scenario.combatants, 1):
            sheet = dict(written)
            marks: Json = {mark: sheet.pop(mark) for mark in _MARKS if mark in sheet}
            try:
                table.send({"do": "add", "sheet": sheet, **marks}, Script())
            except Refusal as refusal:
                raise ScriptError(f"Combatant {number}: {refusal.reason}") from None
        table._history.clear()
        return table

    def send(
        self, data: Mapping[str, Any], chance: Chance, sender: Viewer = GM
    ) -> tuple[Told, ...]:
        command = runner.parse(self.game, data)
        outcome = runner.perform(self.game, self.state, command, sender, chance, self.seats)
        if isinstance(command, Undo):
            command.confirm(self._history[-1][0] if self._history else None)
            self.state = reversals.reverse(self.game, self.state, self._history.pop()[1])
        else:
            changes = reversals.reversal(self.state, outcome.state)
            if command.undoable and (changes or outcome.told):
                self._history.append((self.version + 1, changes))
            self.state = outcome.state
        self.game = self.game.under(self.state.setting)
        self.version += 1
        return outcome.told

    def view(self, viewer: Viewer = GM) -> Json:
        return {"version": self.version, **view_of(perceive(self.game, self.state, viewer))}


@dataclass(frozen=True)
class Step:
    written: Mapping[str, Any]
    error: str | None
    told: tuple[Told, ...]
    view: Json
    game: AnyGame  # as the step leaves it

    @property
    def rolls(self) -> list[dict[str, Any]]:
        return runner.rolls_seen(self.told, GM)

    def faults(self) -> list[str]:
        """How the step fell short of what the file says of it."""
        faults = list(differences(self.written.get("expect", {}), self._seen()))
        if self.written.get("refused") and self.error is None:
            faults.append("it should have been refused")
        if self.error and not self.written.get("refused"):
            faults.append(f"it was refused: {self.error}")
        return faults

    def _seen(self) -> Json:
        return {**self.view, "rolls": self.rolls}


def differences(expected: Any, found: Any, place: str = "") -> Iterator[str]:
    """Objects match in part, and lists by position and length."""
    if isinstance(expected, dict) and isinstance(found, Mapping):
        for key, value in expected.items():
            if key in found:
                yield from differences(value, found[key], f"{place}.{key}".lstrip("."))
            else:
                yield f"{place}.{key} should be {value!r}, but is absent".lstrip(".")
    elif isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        for index, pair in enumerate(zip(expected, found, strict=True)):
            yield from differences(*pair, f"{place}[{index}]")
    elif expected != found:
        yield f"{place or 'expect'} should be {expected!r}, but is {found!r}"


def read_scenario(data: object) -> Scenario:
    if not isinstance(data, dict):
        raise ScriptError("A scenario is a JSON object with rules, combatants and steps.")
    return read(Scenario, data)


def _command(step: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in step.items() if key not in _NOT_THE_COMMAND}


def before_the_fight(scenario: Scenario, edition: AnyGame | None = None) -> Rehearsal:
    """Its combatants, under the rules that its steps set before the fight starts."""
    table = Rehearsal.of(scenario, edition)
    for step in takewhile(lambda step: step.get("do") != "start", scenario.steps):
        if step.get("do") == RulesCommand.do and not step.get("refused"):
            table.send(_command(step), Script())
    return table


def replay(scenario: Scenario) -> Iterator[Step]:
    table = Rehearsal.of(scenario)
    for number, written in enumerate(scenario.steps, 1):
        told: tuple[Told, ...] = ()
        error = None
        try:
            script = Script(str(written.get("dice", "")), str(written.get("cards", "")))
            told = table.send(_command(written), script)
            script.finish()
        except Refusal as refusal:
            error = refusal.reason
        except ScriptError as fault:
            raise ScriptError(f"Step {number}: {fault}") from None
        yield Step(written, error, told, table.view(), table.game)
