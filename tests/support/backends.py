"""Redis and PostgreSQL, for the tests of several processes."""

import contextlib
import os
import shutil
import signal
import subprocess
import uuid
from pathlib import Path
from typing import Any

import psycopg
import redis

from tests.support.services import Service, find_program


class Redis(Service):
    def __init__(self) -> None:
        self._program = find_program("redis-server", "redis-server")
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def _spawn(self, **streams: Any) -> subprocess.Popen[bytes]:
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        return subprocess.Popen([self._program, *options], cwd=self._scratch, **streams)

    def _answers(self) -> bool:
        if not super()._answers():
            return False
        with contextlib.suppress(redis.RedisError), redis.Redis.from_url(self.url) as client:
            return bool(client.ping())
        return False


class PostgreSQL(Service):
    stop_signal = signal.SIGINT  # SIGTERM would wait for every client to leave

    def __init__(self) -> None:
        installs = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self._programs = Path(find_program("initdb", "postgresql", installs)).resolve().parent
        super().__init__()
        self.url = f"postgresql://phudge@127.0.0.1:{self.port}/postgres"
        self._cluster = self._scratch / "cluster"
        self._as: dict[str, Any] = {"cwd": self._scratch}
        if hasattr(os, "geteuid") and os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(self._scratch, "nobody")
            self._as["user"] = "nobody"

    def new_database(self) -> str:
        """The DATABASE_URL of a new, empty database."""
        name = f"test_{uuid.uuid4().hex}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url.removesuffix("postgres") + name

    def _spawn(self, **streams: Any) -> subprocess.Popen[bytes]:
        if not self._cluster.exists():
            options = ["--username=phudge", "--auth=trust", "-EUTF8", "--no-locale", "--no-sync"]
            initdb = [self._programs / "initdb", *options, self._cluster]
            subprocess.run(initdb, check=True, **self._as, **streams)
        options = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        postgres = [self._programs / "postgres", "-D", self._cluster, *options]
        return subprocess.Popen(postgres, **self._as, **streams)

    def _answers(self) -> bool:
        with contextlib.suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True
        return False
