"""This server process's forecasts: one runs at a time, in a process of its own, and a few wait.

Each has a thread that copies its progress to its row, and gives up once the row is not its own.
"""

import json
import logging
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from django.db import Error, connection
from django.utils import timezone

import combat
from combat import models
from combat.table.limits import TooOften

MOST_WAITING = 4
MOST_SECONDS = 120  # then it stops, and the fights so far are the answer
BEAT = 0.5
UNDER_WAY = ("waiting", "running")
logger = logging.getLogger(__name__)

_lock = threading.Lock()
_queue: list["Run"] = []


class Run:
    def __init__(self, campaign: str, job: str, work: bytes) -> None:
        self.campaign, self._job, self._work = campaign, job, work
        self._report: dict[str, Any] = {}

    def join_queue(self) -> None:
        """A campaign's earlier run does not count: it is about to be replaced."""
        with _lock:
            others = [run for run in _queue if run.campaign != self.campaign]
            if len(others) > MOST_WAITING or len(_queue) > 2 * MOST_WAITING:
                raise TooOften("The server is busy with other forecasts. Try again in a minute.")
            _queue.append(self)

    def leave_queue(self) -> None:
        with _lock:
            _queue.remove(self)

    def start(self) -> None:
        threading.Thread(target=self._see_through, daemon=True).start()

    def _note(self, status: str) -> bool:
        """False once it has been cancelled or replaced."""
        rows = models.Forecast.objects.filter(
            campaign=self.campaign, job=self._job, status__in=UNDER_WAY
        )
        try:
            return bool(rows.update(status=status, report=self._report, heard=timezone.now()))
        finally:
            connection.close()  # a pooled one is wanted by the tables

    def _see_through(self) -> None:
        try:
            while _queue[0] is not self:
                time.sleep(BEAT)
                if not self._note("waiting"):
                    return
            self._note(self._run())
        except (Error, OSError) as error:
            logger.warning("A forecast was lost: %s", error)
        finally:
            self.leave_queue()

    def _run(self) -> str:
        with subprocess.Popen(
            [sys.executable, "-m", "combat.autopilot.forecast.process"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=Path(combat.__file__).parent.parent,
        ) as child:
            talk = threading.Thread(
                target=self._talk, args=(child.stdin, child.stdout), daemon=True
            )
            talk.start()
            deadline = time.monotonic() + MOST_SECONDS
            try:
                while talk.is_alive() and time.monotonic() < deadline and self._note("running"):
                    talk.join(BEAT)
                is_whole = talk.is_alive() or child.wait() == 0
            finally:
                child.kill()
                talk.join()
        return "done" if is_whole and self._report else "failed"

    def _talk(self, to_child: IO[bytes], from_child: IO[bytes]) -> None:
        with suppress(OSError, ValueError):  # it was killed in the middle of a line
            with to_child:
                to_child.write(self._work)
            for line in from_child:
                self._report = json.loads(line)
