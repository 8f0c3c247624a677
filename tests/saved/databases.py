"""A release's database as that release left it, on SQLite or on PostgreSQL."""

import contextlib
import sqlite3
import zipfile

import psycopg

from tests.support.servers import manage

_FLAGS = {"removed", "undoable", "undone", "admitted"}
_SQLITE_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite*'"
_POSTGRESQL_TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"


class Database:
    """With the release's rows, at the migration that it had reached."""

    def __init__(self, release, data, url):
        self.data, self.env = data, {"DATABASE_URL": url} if url else {}
        with zipfile.ZipFile(release / "backup.zip") as backup:
            backup.extractall(data, ["phudge.sqlite3", "secret-key"])
        if url:
            self._copy_to_postgresql(self.rows(on_sqlite=True))

    def _copy_to_postgresql(self, tables):
        latest = max(row["name"] for row in tables.pop("django_migrations"))
        assert manage(self.data, "migrate", "combat", latest, env=self.env).returncode == 0
        self.insert(tables)
        with self.connection() as connection:
            connection.execute(
                "SELECT setval(oid::regclass, 1000000) FROM pg_class WHERE relkind = 'S'"
            )

    @contextlib.contextmanager
    def connection(self, *, on_sqlite=False):
        if self.env and not on_sqlite:
            with psycopg.connect(self.env["DATABASE_URL"]) as connection:
                yield connection
        else:
            with contextlib.closing(sqlite3.connect(self.data / "phudge.sqlite3")) as file, file:
                yield file

    def rows(self, *, on_sqlite=False):
        """Of every table that there is."""
        found = {}
        with self.connection(on_sqlite=on_sqlite) as connection:
            listing = _POSTGRESQL_TABLES if self.env and not on_sqlite else _SQLITE_TABLES
            for (table,) in connection.execute(listing).fetchall():
                cursor = connection.execute(f"SELECT * FROM {table} ORDER BY 1")
                columns = [column[0] for column in cursor.description]
                found[table] = [dict(zip(columns, row, strict=True)) for row in cursor]
        return found

    def insert(self, tables):
        with self.connection() as connection:
            for table, rows in tables.items():
                for row in rows:
                    columns = ", ".join(f'"{column}"' for column in row)
                    marks = ", ".join(["%s" if self.env else "?"] * len(row))
                    values = [bool(v) if name in _FLAGS else v for name, v in row.items()]
                    insert = f"INSERT INTO {table} ({columns}) VALUES ({marks})"
                    connection.execute(insert, values)
