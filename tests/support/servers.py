"""Real servers for tests, each a child process on a loopback port of its own.

    with Server(tmp_path / "data", env={"REDIS_URL": redis_server.url}) as server:
        server.restart()

Leaving the block stops the process. `start` returns once the server answers.
"""

import atexit
import contextlib
import os
import secrets
import shutil
import signal
import socket
import ssl
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import httpx
import psycopg
import pytest
import redis
import trustme

from tests.support.forking import Forked, can_fork

ROOT = Path(__file__).resolve().parents[2]
MANAGE = (sys.executable, str(ROOT / "manage.py"))
SEEDED = (sys.executable, str(Path(__file__).with_name("seeded_manage.py")))
AFRESH = (sys.executable, "--", str(ROOT / "manage.py"))  # as a user starts it, and never forked
PATIENCE = 60  # seconds; only ever used up by a test that is failing
NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # or httpx takes 40 ms to load its own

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


def site_environment(data: Path, extra: Mapping[str, str] | None = None) -> dict[str, str]:
    """This process's environment, with none of its settings for the site."""
    ours = ("PHUDGE_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "PYTHONPATH")
    ours += ("PYTHONDONTWRITEBYTECODE",)  # or every server would compile the project anew
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | {"PHUDGE_DATA": str(data), "PYTHONUTF8": "1"} | dict(extra or {})


def _is_forked(executable: Sequence[str | Path]) -> bool:
    return executable in (MANAGE, SEEDED) and can_fork()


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


class Server(Service):
    """`manage.py serve`. `env` and `flags` may be changed between one start and the next."""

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

    def manage(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        """Run another management command on this server's data."""
        return manage(self.data, *arguments, env=self.env, executable=self.executable)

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


class Redis(Service):
    def __init__(self) -> None:
        self._program = _program("redis-server", "redis-server")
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
        self._programs = Path(_program("initdb", "postgresql", installs)).resolve().parent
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


class HttpsProxy(Service):
    """nginx, serving `url` over HTTPS in front of a port. Trust it with `tls`.

    The options make it one of the less helpful proxies that people really use.
    """

    def __init__(
        self,
        upstream_port: int,
        *,
        host: str = "localhost",
        keeps_host: bool = True,
        sends_proto: bool = True,
        passes_sockets: bool = True,
    ) -> None:
        self._program = _program("nginx", "nginx-light", [Path("/usr/sbin")])
        super().__init__()
        self.url = f"https://{host}:{self.port}"
        authority = trustme.CA()
        self.tls = ssl.create_default_context(cadata=authority.cert_pem.bytes().decode())
        # TLS 1.3 sends tickets after its handshake, which can hang websockets' threaded client.
        self.tls.maximum_version = ssl.TLSVersion.TLSv1_2
        certificate = authority.issue_cert(host, "127.0.0.1")
        certificate.private_key_and_cert_chain_pem.write_to_path(self._scratch / "site.pem")

        headers = {"Host": "$http_host"} if keeps_host else {}
        if sends_proto:
            headers["X-Forwarded-Proto"] = "https"
        if passes_sockets:
            headers |= {"Upgrade": "$http_upgrade", "Connection": "$http_connection"}
        (self._scratch / "nginx.conf").write_text(self._configuration(upstream_port, headers))

    def _configuration(self, upstream_port: int, headers: dict[str, str]) -> str:
        buffers = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        return f"""
            daemon off; master_process off; pid nginx.pid; error_log stderr;
            events {{}}
            http {{
                access_log off;
                client_max_body_size 0;
                {" ".join(f"{kind}_temp_path {kind};" for kind in buffers)}
                server {{
                    listen 127.0.0.1:{self.port} ssl;
                    ssl_certificate site.pem;
                    ssl_certificate_key site.pem;
                    location / {{
                        proxy_pass http://127.0.0.1:{upstream_port};
                        proxy_http_version 1.1;
                        {" ".join(f"proxy_set_header {n} {v};" for n, v in headers.items())}
                    }}
                }}
            }}
        """

    def _spawn(self, **streams: Any) -> subprocess.Popen[bytes]:
        options = ["-p", self._scratch, "-c", "nginx.conf", "-e", "stderr"]
        return subprocess.Popen([self._program, *options], **streams)


class ShippedProxy(HttpsProxy):
    """nginx with deploy/nginx.conf, changed only where its reader is told to change it."""

    def __init__(self, *upstream_ports: int) -> None:
        self._upstream_ports = upstream_ports
        self.plain_port = free_port()
        super().__init__(upstream_ports[0])

    @property
    def logs(self) -> str:
        return self.output + "".join(file.read_text() for file in self._scratch.glob("*.log"))

    def _configuration(self, upstream_port: int, headers: dict[str, str]) -> str:
        recipe = (ROOT / "deploy" / "nginx.conf").read_text()
        changes = {
            "server 127.0.0.1:8000;": "".join(
                f"server 127.0.0.1:{p};" for p in self._upstream_ports
            ),
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "listen [::]": "# listen [::]",
            "/etc/letsencrypt/live/table.example.org/fullchain.pem": "site.pem",
            "/etc/letsencrypt/live/table.example.org/privkey.pem": "site.pem",
            "table.example.org": "localhost",
            "/var/log/nginx/": "",
        }
        for old, new in changes.items():
            assert old in recipe, old
            recipe = recipe.replace(old, new)
        buffers = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        # Around it, the logs that a stock nginx.conf turns on.
        return f"""
            daemon off; master_process off; pid nginx.pid; error_log stderr info;
            events {{}}
            http {{
                access_log stock.log;
                {" ".join(f"{kind}_temp_path {kind};" for kind in buffers)}
                {recipe}
            }}
        """


def _program(name: str, package: str, also_in: Sequence[Path] = ()) -> str:
    """Where a program is. Without it, the test that wanted it is skipped."""
    found = shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), *map(str, also_in)]))
    if found is None:
        pytest.skip(f"{name} is not installed. On Debian or Ubuntu: sudo apt install {package}")
    return found
