"""A child process on a loopback port of its own. Leaving its `with` block stops it."""

import atexit
import contextlib
import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Self

import pytest

from tests.support.forking import Forked

PATIENCE = 60  # seconds; only ever used up by a test that is failing

_reservations = contextlib.ExitStack()
atexit.register(_reservations.close)


def free_port() -> int:
    """A port that stays ours for the whole run, even while its server is down.

    It lies below the range that outgoing connections draw from, and holding its UDP twin keeps
    other test processes from choosing it.
    """
    for _ in range(200):
        port = 20_000 + secrets.randbelow(12_000)
        with contextlib.suppress(OSError), contextlib.ExitStack() as attempt:
            attempt.enter_context(socket.socket(type=socket.SOCK_DGRAM)).bind(("127.0.0.1", port))
            socket.create_server(("127.0.0.1", port)).close()
            _reservations.push(attempt.pop_all())
            return port
    raise RuntimeError("No free port on loopback.")


def wait_until(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}.")
        time.sleep(0.03)


def find_program(name: str, package: str, also_in: Sequence[Path] = ()) -> str:
    """Where a program is. Without it, the test that wanted it is skipped."""
    found = shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), *map(str, also_in)]))
    if found is None:
        pytest.skip(f"{name} is not installed. On Debian or Ubuntu: sudo apt install {package}")
    return found


class Service:
    """A child process that listens on `port`, and can be stopped and started there again."""

    stop_signal = signal.SIGTERM

    def __init__(self, port: int | None = None) -> None:
        self.port = port or free_port()
        self.process: subprocess.Popen[bytes] | Forked | None = None
        # Not pytest's folder, which only its owner can enter: PostgreSQL may run as another user.
        self._scratch = Path(tempfile.mkdtemp(prefix="phudge-test-"))
        self._log = self._scratch / "output"
        self._log.touch()
        self._last_output = ""

    @property
    def output(self) -> str:
        """Everything printed so far, across restarts."""
        with contextlib.suppress(FileNotFoundError):
            self._last_output = self._log.read_text(encoding="utf-8", errors="replace")
        return self._last_output

    @property
    def running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def start(self) -> Self:
        assert not self.running, "It is running already."
        with self._log.open("ab") as log:
            self.process = self._spawn(stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        wait_until(lambda: not self.running or self._answers(), type(self).__name__)
        if not self.running:
            raise RuntimeError(f"{type(self).__name__} did not start:\n{self.output}")
        return self

    def stop(self, how: signal.Signals | None = None) -> int | None:
        """Ask it to stop, wait, and return its exit status."""
        if self.process is None:
            return None
        self.process.send_signal(how or self.stop_signal)
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.kill()

    def kill(self) -> None:
        """End it with no warning, as a crash would."""
        if self.process is not None:
            self.process.kill()
            self.process.wait()

    def restart(self) -> Self:
        self.stop()
        return self.start()

    def close(self) -> None:
        try:
            self.stop()
        finally:
            print(self.output, end="")  # noqa: T201  # pytest shows it if the test failed
            shutil.rmtree(self._scratch, ignore_errors=True)

    def __enter__(self) -> Self:
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *_: object) -> None:
        self.close()

    def _spawn(self, **streams: Any) -> subprocess.Popen[bytes] | Forked:
        raise NotImplementedError

    def _answers(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
