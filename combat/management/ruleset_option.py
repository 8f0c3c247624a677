"""`--ruleset`, for a command that reads a file by one campaign's own settings."""

from argparse import ArgumentParser
from pathlib import Path

from django.core.management.base import CommandError

from combat.exchange.ruleset import LARGEST_FILE, Ruleset, read_ruleset
from combat.rules.refusal import Refusal
from combat.rules.words import quoted


def add_ruleset_option(parser: ArgumentParser) -> None:
    parser.add_argument("--ruleset", type=Path, help="a campaign's ruleset file, to go by")


def load_ruleset(file: Path, rules: str) -> Ruleset:
    try:
        with file.open("rb") as stream:
            ruleset = read_ruleset(stream.read(LARGEST_FILE + 1))
    except OSError as error:
        raise CommandError(f"{file} cannot be read: {error.strerror}.") from None
    except Refusal as refusal:
        raise CommandError(f"{file}: {refusal}") from None
    if ruleset.game.key != rules:
        raise CommandError(f"{file} is for {quoted(ruleset.game.key)}, and not {quoted(rules)}.")
    return ruleset
