"""Running a script in a process of its own, forked from one that has already loaded the site.

The tests start over a hundred, and loading is nearly all that each would cost.
"""

import multiprocessing.connection
import os
import runpy
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path

_ASKING = threading.Lock()  # a start polls every child, and only one thread can read a status


def can_fork() -> bool:
    """Each child imports the main module again, which pytest's allows."""
    return "PYTEST_VERSION" in os.environ and sys.platform == "linux"


def _end_with_the_tests() -> None:
    """Even if pytest is killed, and so stops nothing."""
    multiprocessing.parent_process().join()
    os.kill(os.getpid(), signal.SIGKILL)


def _run(arguments: Sequence[str], env: Mapping[str, str], cwd: Path, *outputs: Path) -> None:
    threading.Thread(target=_end_with_the_tests, daemon=True).start()
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    for descriptor, path in enumerate(outputs, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT), descriptor)
    sys.argv = list(arguments)
    runpy.run_path(arguments[0], run_name="__main__")


class Forked:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(
        self, arguments: Sequence[str], env: Mapping[str, str], cwd: Path, out: Path, errors: Path
    ) -> None:
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["pytest", __name__, "tests.support.preloaded"])
        self._process = context.Process(target=_run, args=(arguments, env, cwd, out, errors))
        with _ASKING:
            self._process.start()
        self.args, self.pid = arguments, self._process.pid

    def poll(self) -> int | None:
        with _ASKING:
            return self._process.exitcode

    def wait(self, timeout: float | None = None) -> int:
        multiprocessing.connection.wait([self._process.sentinel], timeout)
        if (status := self.poll()) is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return status

    def send_signal(self, number: int) -> None:
        if self.poll() is None:
            os.kill(self.pid, number)

    def kill(self) -> None:
        self.send_signal(signal.SIGKILL)
