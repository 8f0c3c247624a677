import gc
import json
import secrets
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from combat.autopilot.forecast.report import Report
from combat.autopilot.forecast.simulation import forecast
from combat.management.commands.replay import load_scenario
from combat.management.ruleset_option import add_ruleset_option, load_ruleset
from combat.rules.chance import ScriptError
from combat.rules.fudge.odds import percent
from combat.rules.refusal import Refusal
from combat.rules.scenario import before_the_fight
from combat.rules.words import counted

BAR = 30


class Command(BaseCommand):
    help = "Let a scenario file's combatants fight many times. No saved data is touched."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--fights", type=int, default=1000, help="how many (1000)")
        parser.add_argument("--seed", type=int, help="the same seed gives the same answer")
        add_ruleset_option(parser)
        parser.add_argument("--json", action="store_true", help="one JSON object, of fractions")

    def handle(self, *args: Any, file: Path, fights: int, seed: int | None, **options: Any) -> None:
        if fights < 1:
            raise CommandError("--fights must be at least 1.")
        seed = secrets.randbelow(10**6) if seed is None else seed
        try:
            scenario, ruleset = load_scenario(file), options["ruleset"]
            edition = load_ruleset(ruleset, scenario.rules).game if ruleset else None
            table = before_the_fight(scenario, edition)
            gc.freeze()  # or each full collection would go through every module
            for tally in forecast(table.game, table.state, fights, seed):
                self._show_progress(tally.fights, fights)
        except (Refusal, ScriptError) as error:
            raise CommandError(f"{file}: {error}") from None
        except KeyboardInterrupt:
            self._show_progress(fights, fights)
            sys.exit(130)
        report = tally.report()
        lines = (
            [json.dumps({**report, "seed": seed})] if options["json"] else _in_words(report, seed)
        )
        self.stdout.write("\n".join(lines))

    def _show_progress(self, done: int, fights: int) -> None:
        if self.stderr.isatty() and (done == fights or done % max(1, fights // 100) == 0):
            bar = f"[{'#' * (BAR * done // fights):<{BAR}}] {done} of {fights}"
            self.stderr.write(f"\r{bar if done < fights else ' ' * len(bar)}\r", str, ending="")
            self.stderr.flush()


def _percent(share: float) -> str:
    return percent(Fraction(share))


def _in_words(report: Report, seed: int) -> Iterator[str]:
    low, high = map(_percent, report["interval"])
    yield f"{counted(report['fights'], 'fight')}, seed {seed}"
    yield f"Heroes win  {_percent(report['heroes']):>4}  (95% sure: {low} to {high})"
    yield f"Foes win    {_percent(report['foes']):>4}"
    cut = f"(cut off after {report['most_rounds']} rounds)"
    yield f"Stalemate   {_percent(report['stalemate']):>4}  {cut}"
    if standoff := report.get("standoff"):
        yield f"In {_percent(standoff)} of fights, neither side can get at the other."
    if rounds := report["rounds"]:
        yield "\nRounds"
        for length, share in rounds.items():
            bar = "#" * round(BAR * share / max(rounds.values()))
            yield f"{length:>4} {_percent(share):>4} {bar}".rstrip()
    yield "\nFalls  Dies"
    for risk in report["risks"].values():
        yield f"{_percent(risk['down']):>5} {_percent(risk['dead']):>5}  {risk['name']}"
    yield "\nThe autopilot ignores:"
    yield from (f"- {what}" for what in report["ignores"])
