"""What the table asks of a game's command that sets its rules."""

from collections.abc import Mapping
from typing import Any, cast

from combat.rules.chance import Script
from combat.rules.engine import runner
from combat.rules.engine.command import Command
from combat.rules.engine.game import AnyGame
from combat.rules.engine.play import AnyPlay, AnyState, Play
from combat.rules.engine.viewer import Viewer
from combat.rules.house_rules.changing import RulesChanged


class RulesCommand(Command):
    """A game's subclass takes each of its settings by name."""

    do = "set_rules"
    plays = "on_scenes"

    def foretold(self, play: AnyPlay) -> RulesChanged:
        """What it would change, and lose."""
        raise NotImplementedError


def foretell(game: AnyGame, state: AnyState, data: Mapping[str, Any], gm: Viewer) -> RulesChanged:
    command = cast("RulesCommand", runner.parse(game, data))
    return command.foretold(Play(game, state, gm, Script(), runner.NO_SEATS))
