"""What the `backup` and `restore` commands share."""

import contextlib
import sqlite3
from collections.abc import Iterator

from django.db import Error, connection

from phudge_site.errors import SetupError
from phudge_site.server import preflight


@contextlib.contextmanager
def failing_in_one_line(doing: str) -> Iterator[None]:
    preflight.check_postgresql()
    try:
        yield
    except (OSError, Error, sqlite3.Error) as error:
        reason = str(error).partition("\n")[0]
        raise SetupError(f"Cannot {doing}: {reason}") from error
    finally:
        connection.close()
        if close_pool := getattr(connection, "close_pool", None):
            close_pool()
