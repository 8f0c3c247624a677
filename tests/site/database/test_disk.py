import fcntl
import sqlite3
import sys

from django.db import connection

from phudge_site.database.disk import flush_to_disk
from phudge_site.database.sqlite.files import copy_database, kept_open


def test_sqlite_empties_a_macs_drive_cache_at_each_commit(db):
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)
        assert cursor.execute("PRAGMA synchronous").fetchone() == (2,)


def test_so_do_the_connections_that_django_does_not_make(tmp_path, monkeypatch):
    settings, connect = [], sqlite3.connect

    class Watched(sqlite3.Connection):
        def close(self):
            settings.extend(self.execute("PRAGMA fullfsync").fetchone())
            super().close()

    monkeypatch.setattr(sqlite3, "connect", lambda *a, **k: connect(*a, **k, factory=Watched))
    with kept_open(tmp_path / "live"):
        copy_database(tmp_path / "live", tmp_path / "copy")
    assert settings == [1, 1, 1]


def test_so_does_a_file_on_a_mac(tmp_path, monkeypatch):
    asked = []
    with (tmp_path / "key").open("w") as file, monkeypatch.context() as mac:
        mac.setattr(sys, "platform", "darwin")
        mac.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
        mac.setattr(fcntl, "fcntl", lambda *call: asked.append(call))
        flush_to_disk(file)
    assert asked == [(file, 51)]
