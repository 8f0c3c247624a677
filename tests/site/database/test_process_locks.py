"""Several processes on one database."""

import contextlib
import secrets
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import psycopg

from tests.support.client import Api
from tests.support.servers import Server, free_port, manage, wait_until


def refusal(data, env):
    result = manage(data, "--port", str(free_port()), env=env)
    assert result.returncode == 1
    (line,) = (result.stdout + result.stderr).splitlines()
    return line


def test_a_second_process_needs_redis_until_the_first_has_crashed(
    start, either_database, redis_server
):
    first = start(Server(env=either_database))
    with ThreadPoolExecutor() as pool:
        envs = [either_database, either_database | {"REDIS_URL": redis_server.url}]
        for line in pool.map(refusal, [first.data] * 2, envs):
            assert "set REDIS_URL for both" in line
    first.kill()
    assert start(Server(first.data, env=either_database)).running


def test_it_still_has_postgresql_to_itself_after_a_restart(
    start, postgres_server, database_url, tmp_path
):
    def is_locked():
        with psycopg.connect(database_url) as database:
            return database.execute("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'").fetchone()

    env = {"DATABASE_URL": database_url}
    start(Server(env=env))
    postgres_server.restart()
    wait_until(is_locked, "the lock")
    assert "set REDIS_URL for both" in refusal(tmp_path, env)


def test_separate_machines_share_a_key_or_are_told_to(start, database_url, redis_server, tmp_path):
    env = {"DATABASE_URL": database_url, "REDIS_URL": redis_server.url}
    keyed = env | {"PHUDGE_SECRET_KEY": secrets.token_urlsafe(48)}
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(start, [Server(env=keyed), Server(env=keyed)])
    with Api(first.url) as one, Api(second.url) as other:
        assert replace(one.open_campaign(), api=other).view()
    assert not (first.data / "secret-key").exists()
    assert "a different secret key" in refusal(tmp_path, env)


def test_a_weak_key_is_refused(tmp_path):
    assert "50 or more" in refusal(tmp_path, {"PHUDGE_SECRET_KEY": "changeme"})


def test_an_upgrade_copies_sqlite_aside_and_migrates_once(
    start, server, redis_server, next_version
):
    with Api(server.url) as api:
        gm = api.open_campaign("Tombstone")
    server.kill()  # which leaves the campaign in the write-ahead log alone
    assert not (server.data / "backups").exists()

    env = {"REDIS_URL": redis_server.url}
    with ThreadPoolExecutor() as pool:
        upgraded = list(
            pool.map(start, [Server(server.data, env=env, executable=next_version) for _ in "ab"])
        )
    for one in upgraded:
        with Api(one.url) as api:
            assert replace(gm, api=api).view()["name"] == "Tombstone II"
    (copy,) = (server.data / "backups").iterdir()
    with contextlib.closing(sqlite3.connect(copy)) as before:
        assert before.execute("SELECT name FROM combat_campaign").fetchall() == [("Tombstone",)]
    assert "from a newer Phudge Table" in refusal(server.data, env)
