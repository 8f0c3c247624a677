from argparse import ArgumentParser
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from phudge_site.backups.command import failing_in_one_line
from phudge_site.backups.saving import back_up
from phudge_site.errors import SetupError


class Command(BaseCommand):
    help = "Save every campaign, with its pictures and the secret key. People can play meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            type=Path,
            default=Path(),
            help="a new .zip file, or a folder to put a dated one in (default: the current folder)",
        )

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not (file.suffix or file.exists()):
            with failing_in_one_line(f"make the folder {file}"):
                file.mkdir(mode=0o700, parents=True)
        if file.is_dir():
            file /= f"phudge-backup-{datetime.now(UTC):%Y%m%d-%H%M%S}.zip"
        if file.exists():
            raise SetupError(f"{file} is there already. Pick another name.")
        if not file.parent.is_dir():
            raise SetupError(f"There is no folder {file.parent}.")
        with failing_in_one_line(f"back up to {file}"):
            back_up(file)
        self.stdout.write(f"Saved {file}. Keep it private: it opens every seat.")
