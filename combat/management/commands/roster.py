import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from combat.exchange.roster.grid import LARGEST_FILE
from combat.exchange.roster.reading import read_roster
from combat.management.ruleset_option import add_ruleset_option, load_ruleset
from combat.rules.games import GAMES
from combat.rules.refusal import Refusal
from combat.rules.words import listed


class Command(BaseCommand):
    help = "Print the sheets of a spreadsheet or of stat blocks as JSON. No saved data is touched."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--rules", required=True, choices=list(GAMES))
        add_ruleset_option(parser)

    def handle(self, *args: Any, file: Path, rules: str, **options: Any) -> None:
        own = load_ruleset(options["ruleset"], rules) if options["ruleset"] else None
        game = own.game if own else GAMES[rules]
        powers = [power for power, _ in own.stock.powers] if own and own.stock else []
        try:
            with file.open("rb") as stream:
                roster = read_roster(game, stream.read(LARGEST_FILE + 1), own_powers=powers)
        except OSError as error:
            raise CommandError(f"{file} cannot be read: {error.strerror}.") from None
        except Refusal as refusal:
            raise CommandError(f"{file}: {refusal}") from None
        sheets = [sheet.model_dump(mode="json", exclude_none=True) for sheet in roster.sheets]
        self.stdout.write(json.dumps(sheets, indent=2))
        skills = [f"Taken as skills: {listed(roster.skills)}."] if roster.skills else []
        for remark in (*skills, *roster.remarks):
            self.stderr.write(remark, style_func=str)
