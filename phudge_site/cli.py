"""The `phudge-table` command: the server, or any management command."""

import argparse
import os
import sys

from django.core.management import execute_from_command_line

from phudge_site import __version__
from phudge_site.errors import SetupError
from phudge_site.server import memory

# Django's own commands still run, but they are not offered.
COMMANDS = """\
commands (each takes --help):
  serve      bring the database up to date, then serve; the default
  gm_link    print the GM's link to each campaign
  backup     save every campaign to one file
  restore    load a backup
  roster     print the sheets in a spreadsheet
  replay     play a scenario file
  forecast   let a scenario file's combatants fight many times"""


def main() -> None:
    program, *arguments = sys.argv
    if arguments == ["--version"]:
        sys.stdout.write(f"Phudge Table {__version__}\n")
        return
    if arguments == ["help"]:
        arguments = ["--help"]
    if not arguments or arguments[0].startswith("-"):
        arguments.insert(0, "serve")
    if arguments[0] == "serve":
        _export_public_url(arguments)
    # Not setdefault: a variable left over from another Django project must not win.
    os.environ["DJANGO_SETTINGS_MODULE"] = "phudge_site.settings"
    memory.prepare()
    try:
        execute_from_command_line([program, *arguments])
    except SetupError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


def _export_public_url(arguments: list[str]) -> None:
    """Settings depend on this flag, and Django loads them before a command sees its flags."""
    parser = argparse.ArgumentParser(prog="serve", add_help=False)
    parser.add_argument("--public-url")
    url = parser.parse_known_args(arguments)[0].public_url
    if url is not None:
        os.environ["PHUDGE_PUBLIC_URL"] = url
