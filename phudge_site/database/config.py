"""Which database to use, and how to open it safely."""

from importlib.util import find_spec
from typing import Any

import environ

from phudge_site.data_folder import DataFolder
from phudge_site.database.disk import SQLITE_FULL_SYNC
from phudge_site.errors import SetupError


def database_settings(url: str, data: DataFolder) -> dict[str, Any]:
    return _postgresql(url) if url else _sqlite(data)


def _sqlite(data: DataFolder) -> dict[str, Any]:
    return {
        "ENGINE": "phudge_site.database.sqlite",
        "NAME": str(data.database),
        "CONN_MAX_AGE": 0,  # each request has its own thread, which would strand a connection
        "OPTIONS": {
            # A deferred transaction fails at once, without waiting, if another writer got in first.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": f"{SQLITE_FULL_SYNC}; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
        # A file, because threads lock an in-memory database differently from a real one.
        "TEST": {"NAME": str(data.path / "test.sqlite3")},
    }


def _postgresql(url: str) -> dict[str, Any]:
    if not url.startswith(("postgres://", "postgresql://")):
        raise SetupError("DATABASE_URL must start with postgresql://; leave it unset for SQLite.")
    if not (find_spec("psycopg") and find_spec("psycopg_pool")):
        raise SetupError('DATABASE_URL needs a driver: pip install "psycopg[binary,pool]"')
    try:
        database: dict[str, Any] = environ.Env.db_url_config(url)
    except ValueError:
        database = {}
    if not database.get("NAME"):
        raise SetupError("DATABASE_URL must look like postgresql://user:password@host:5432/name.")
    # Left to itself, the pool would wait minutes between attempts after a long outage.
    pool = {"min_size": 2, "max_size": 16, "timeout": 10, "reconnect_timeout": 3}
    return database | {
        "CONN_HEALTH_CHECKS": True,  # the pool drops connections that a restart has broken
        "OPTIONS": {"connect_timeout": 5, **database.get("OPTIONS", {}), "pool": pool},
    }
