import contextlib
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand
from django.db import connection

from phudge_site.cli import COMMANDS
from phudge_site.data_folder import DataFolder
from phudge_site.database import process_locks
from phudge_site.database.migrating import migrate
from phudge_site.database.sqlite.files import kept_open
from phudge_site.errors import SetupError
from phudge_site.server import memory, preflight
from phudge_site.server.banner import banner
from phudge_site.server.network import addresses


class Command(BaseCommand):
    help = "Bring the database up to date, then serve Phudge Table."
    suppressed_base_arguments = {
        "--force-color",
        "--no-color",
        "--pythonpath",
        "--settings",
        "--traceback",
        "--verbosity",
        "--version",
    }

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.epilog, parser.formatter_class = COMMANDS, RawDescriptionHelpFormatter
        parser.add_argument(
            "--host",
            default="127.0.0.1",
            help="the address to listen on; 0.0.0.0 lets your network in (default: %(default)s)",
        )
        parser.add_argument(
            "--port", type=int, default=8000, help="0 picks a free one (default: %(default)s)"
        )
        # phudge_site.cli has already passed this one to the settings.
        parser.add_argument(
            "--public-url", metavar="URL", help="the address that players use, behind a proxy"
        )

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise SetupError(f"--port must be between 0 and 65535, not {port}.")
        ip = preflight.check_port(host, port)
        data = DataFolder(settings.PHUDGE_DATA)
        data.check_writable()
        str(settings.SECRET_KEY)  # made now, if it is new
        preflight.check_redis(settings.REDIS_URL)
        preflight.check_postgresql()
        with contextlib.ExitStack() as stack:
            if close_pool := getattr(connection, "close_pool", None):
                stack.callback(close_pool)
            with process_locks.one_at_a_time():
                stack.enter_context(process_locks.serving())
                migrate()
            if connection.vendor == "sqlite":
                stack.enter_context(kept_open(data.database))

            # Late, because these build the application and install Twisted's reactor.
            from phudge_site.asgi import application
            from phudge_site.server.runner import serve

            memory.settle()
            # The database's thread needs the interpreter back after every statement.
            sys.setswitchinterval(0.001)
            serve(application, ip, port, lambda bound: self._announce(ip, bound, data))

    def _announce(self, ip: str, port: int, data: DataFolder) -> None:
        in_container = settings.PHUDGE_IN_CONTAINER
        where = addresses(ip, port, settings.PHUDGE_PUBLIC_URL, in_container=in_container)
        settings.PHUDGE_LAN_URL = where.lan[0] if where.lan else ""
        settings.PHUDGE_LAST_URL = where.for_players
        data.remember_url(where.for_players)
        self.stdout.write(banner(where, data.path, in_container=in_container))
        self.stdout.flush()
