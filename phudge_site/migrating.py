"""Bringing the database up to date before serving."""

import contextlib
from collections.abc import Iterator

from django.core.management import call_command
from django.db import DatabaseError, connection

from phudge_site.errors import SetupError

_LOCK = int.from_bytes(b"phudge")


def migrate() -> None:
    try:
        with _one_process_at_a_time():
            call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        reason = str(error).partition("\n")[0]
        name = connection.settings_dict["NAME"]
        raise SetupError(f"Cannot bring the database {name} up to date: {reason}") from error
    finally:
        connection.close()


@contextlib.contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    """Servers that share a PostgreSQL database are often started together."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_LOCK])
