"""The `phudge-table` command: the server, or any management command."""

import argparse
import os
import sys

from django.core.management import execute_from_command_line

from phudge_site.errors import SetupError


def main() -> None:
    program, *arguments = sys.argv
    if not arguments or arguments[0].startswith("-"):
        arguments.insert(0, "serve")
    if arguments[0] == "serve":
        _export_public_url(arguments)
    # Not setdefault: a variable left over from another Django project must not win.
    os.environ["DJANGO_SETTINGS_MODULE"] = "phudge_site.settings"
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
