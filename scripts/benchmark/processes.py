"""The two servers under test, each a child process on loopback."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Process:
    port: int
    pid: int
    data: Path

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def megabytes(self) -> float:
        asked = ["ps", "-o", "rss=", "-p", str(self.pid)]
        return round(int(subprocess.check_output(asked)) * 1024 / 1e6, 1)


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def server_environment(data: str) -> dict[str, str]:
    """The defaults, whatever this shell has set."""
    ours = ("PHUDGE_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "PYTHONDONTWRITEBYTECODE")
    env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return env | {"PHUDGE_DATA": data, "PHUDGE_RATE_LIMITS": "off", "PYTHONPATH": str(ROOT)}


@contextmanager
def _running(arguments: Sequence[str]) -> Iterator[Process]:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    # Beside the checkout and not in /tmp, which may be memory, where commits cost nothing.
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=ROOT) as data:
        env = server_environment(data)
        command = [sys.executable, *arguments, str(port)]
        with subprocess.Popen(command, cwd=ROOT, env=env, stdout=subprocess.DEVNULL) as child:
            try:
                deadline = time.monotonic() + 60
                while not _answers(port):
                    if child.poll() is not None or time.monotonic() > deadline:
                        raise SystemExit(f"{' '.join(command)} did not start.")
                    time.sleep(0.05)
                yield Process(port, child.pid, Path(data))
            finally:
                child.kill()


def table_server() -> AbstractContextManager[Process]:
    """As `serve` sets it up by default."""
    return _running(["manage.py", "serve", "--port"])


def relay_server() -> AbstractContextManager[Process]:
    return _running(["scripts/benchmark/relay.py"])
