from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from combat.models import Campaign
from phudge_site.backups.command import failing_in_one_line
from phudge_site.backups.restoring import restore


class Command(BaseCommand):
    help = "Load a backup, made from either database, with its secret key."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file that `backup` made")
        parser.add_argument(
            "--replace", action="store_true", help="even if the database has campaigns in it"
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        with failing_in_one_line(f"restore {file}"):
            aside = restore(file, replace=replace)
            self.stdout.write(f"Restored {Campaign.objects.count()} campaign(s).")
        if aside:
            self.stdout.write(f"What was here before is in {aside}.")
