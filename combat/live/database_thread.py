"""The sockets' way to the database: one hop to one thread, whose connection stays open."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import Error, connection

from combat.live.long_work import in_own_thread
from combat.table.errors import NotSaved

Result = TypeVar("Result")
logger = logging.getLogger(__name__)
_THREAD = ThreadPoolExecutor(1, "table")


def _drop_dead_connection() -> None:
    """Notice, with no round trip, that PostgreSQL has hung up since the last command."""
    if connection.connection is None:
        return
    try:
        with connection.wrap_database_errors:
            for _ in ("its farewell", "the end of the stream"):
                connection.connection.pgconn.consume_input()
    except Error:
        connection.close()


def guarded(work: Callable[[], Result]) -> Result:
    """Turn a database's failure into a refusal, and start afresh next time."""
    try:
        if connection.vendor == "postgresql":
            _drop_dead_connection()
        return work()
    except Error as error:
        logger.warning("The database failed: %s", error)
        connection.close()
        raise NotSaved from error


def in_worker(work: Callable[[], Result]) -> Awaitable[Result]:
    """Not `database_sync_to_async`, which would close the connection after every command."""
    return asyncio.get_running_loop().run_in_executor(_THREAD, guarded, work)


def apart(work: Callable[[], Result]) -> Awaitable[Result]:
    """For work that would keep every table waiting for the one thread."""

    def on_own_connection() -> Result:
        try:
            return guarded(work)
        finally:
            connection.close()

    return in_own_thread(on_own_connection)
