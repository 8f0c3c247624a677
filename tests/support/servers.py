"""Phudge Table servers for tests, each a child process on a loopback port of its own.

    with Server(tmp_path / "data", env={"REDIS_URL": redis_server.url}) as server:
        server.restart()

Leaving the block stops the process. `start` returns once the server answers.
"""

import atexit
import contextlib
import os
import shutil
import ssl
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import httpx

from tests.support.forking import Forked, can_fork
from tests.support.services import PATIENCE, Service, free_port, wait_until

__all__ = ["PATIENCE", "free_port", "wait_until"]  # what most tests of a server need as well

ROOT = Path(__file__).resolve().parents[2]
MANAGE = (sys.executable, str(ROOT / "manage.py"))
SEEDED = (sys.executable, str(Path(__file__).with_name("seeded_manage.py")))
AFRESH = (sys.executable, "--", str(ROOT / "manage.py"))  # as a user starts it, and never forked
NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # or httpx takes 40 ms to load its own


def site_environment(data: Path, extra: Mapping[str, str] | None = None) -> dict[str, str]:
    """This process's environment, with none of its settings for the site."""
    ours = ("PHUDGE_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "PYTHONPATH")
    ours += ("PYTHONDONTWRITEBYTECODE",)  # or every server would compile the project anew
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | {"PHUDGE_DATA": str(data), "PYTHONUTF8": "1"} | dict(extra or {})


def _is_forked(executable: Sequence[str | Path]) -> bool:
    """Python and a script, with no option between them."""
    return len(executable) == 2 and executable[0] == sys.executable and can_fork()


def _run_forked(arguments: list[str], env: Mapping[str, str]) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as scratch:
        outputs = Path(scratch, "out"), Path(scratch, "errors")
        process = Forked(arguments, env, Path.cwd(), *outputs)
        try:
            status = process.wait(PATIENCE)
        finally:
            process.kill()
        printed = (path.read_text("utf-8") for path in outputs)
        return subprocess.CompletedProcess(arguments, status, *printed)


def manage(
    data: Path,
    *arguments: str,
    env: Mapping[str, str] | None = None,
    executable: Sequence[str | Path] = MANAGE,
) -> subprocess.CompletedProcess[str]:
    """Run a management command to its end."""
    if _is_forked(executable):
        return _run_forked([executable[1], *arguments], site_environment(data, env))
    return subprocess.run(
        [*executable, *arguments],
        env=site_environment(data, env),
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
        check=False,
    )


class Server(Service):
    """`manage.py serve`. `env` and `flags` may be changed between one start and the next.

    To test a first start, give it an empty `data` folder, or run it AFRESH.
    """

    def __init__(
        self,
        data: Path | None = None,
        *,
        env: Mapping[str, str] | None = None,
        flags: Sequence[str] = (),
        executable: Sequence[str | Path] = MANAGE,
        port: int | None = None,
        public_url: str = "",
    ) -> None:
        super().__init__(port)
        self.data = data or self._scratch / "data"
        self.env = {"PHUDGE_RATE_LIMITS": "off", **(env or {})}
        self.flags = list(flags)
        self.executable = executable
        self.url = f"http://127.0.0.1:{self.port}"
        self.public_url = public_url
        if data is None and _is_forked(executable):
            self._skip_first_start()

    def manage(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        """Run another management command on this server's data."""
        return manage(self.data, *arguments, env=self.env, executable=self.executable)

    def _skip_first_start(self) -> None:
        used = _used_data_folder()
        self.data.mkdir(mode=0o700)
        (self.data / "static-cache").symlink_to(used / "static-cache")
        if "DATABASE_URL" not in self.env:
            shutil.copy(used / "phudge.sqlite3", self.data)

    def _spawn(self, **streams: Any) -> subprocess.Popen[bytes] | Forked:
        public = ["--public-url", self.public_url] if self.public_url else []
        command = [*self.executable, "serve", "--port", str(self.port), *public, *self.flags]
        env = site_environment(self.data, self.env)
        folder = self._scratch  # so that nothing is found in the checkout by accident
        if _is_forked(self.executable):
            return Forked(command[1:], env, folder, self._log, self._log)
        return subprocess.Popen(command, env=env, cwd=folder, **streams)

    def _answers(self) -> bool:
        if not super()._answers():
            return False
        with contextlib.suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/healthz", trust_env=False, verify=NO_TLS).is_success
        return False


@cache
def _used_data_folder() -> Path:
    """What a first start leaves: migrating and collecting static files is most of its cost."""
    data = Path(tempfile.mkdtemp(prefix="phudge-test-"))
    atexit.register(shutil.rmtree, data, ignore_errors=True)
    with Server(data):
        return data
