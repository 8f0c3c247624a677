import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from combat.rules.chance import ScriptError
from combat.rules.games import game_named
from combat.rules.refusal import Refusal
from combat.rules.scenario import Scenario, Step, read_scenario, replay


def load_scenario(file: Path) -> Scenario:
    try:
        return read_scenario(json.loads(file.read_bytes()))
    except OSError as error:
        raise CommandError(f"{file} cannot be read: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        raise CommandError(f"{file} is not JSON: {error}.") from None
    except (Refusal, ScriptError) as error:
        raise CommandError(f"{file}: {error}") from None


class Command(BaseCommand):
    help = "Play a scenario file as the GM and tell it in words. No saved data is touched."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--json", action="store_true", help="one line of JSON for each step")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        scenario, faults = load_scenario(file), []
        try:
            game_named(scenario.rules)  # refused before the title is written
            if scenario.title and not options["json"]:
                self.stdout.write(scenario.title + "\n\n")
            for number, step in enumerate(replay(scenario), 1):
                self.stdout.write(_as_json(step) if options["json"] else _told(number, step))
                faults += [f"Step {number}: {fault}" for fault in step.faults()]
        except (Refusal, ScriptError) as error:
            raise CommandError(f"{file}: {error}") from None
        if faults:
            raise CommandError("\n".join(["The scenario does not hold.", *faults]))


def _as_json(step: Step) -> str:
    ok = step.error is None
    return json.dumps({"ok": ok, "error": step.error, "rolls": step.rolls, "view": step.view})


def _told(number: int, step: Step) -> str:
    lines = [f"Refused: {step.error}"] if step.error else []
    for told in step.told:
        line = told.event.line(step.game.ruleset.ladder)
        working = [roll.working(step.game.ruleset.ladder) for roll in line.rolls]
        notes = "; ".join(filter(None, [*working, line.detail, " ".join(line.cards)]))
        lines.append(f"{line} ({notes})" if notes else str(line))
    return f"{number:>3}. " + "\n     ".join(lines or [str(step.written.get("do")).capitalize()])
