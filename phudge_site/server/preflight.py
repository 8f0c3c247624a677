"""Checks made before serving, each of which fails with one line that says what to do."""

import errno
import socket

from django.db import connection

from phudge_site.errors import SetupError


def check_port(host: str, port: int) -> str:
    """The IP address to listen on, once a trial has shown that the port is free there."""
    try:
        choices = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
        family, _, _, _, address = min(choices, key=lambda choice: choice[0] != socket.AF_INET)
        socket.create_server(address, family=family).close()
    except (OSError, UnicodeError) as error:
        raise cannot_listen(host, port, error) from error
    return str(address[0])


def cannot_listen(host: str, port: int, error: BaseException) -> SetupError:
    code = getattr(error, "errno", None)
    if code == errno.EADDRINUSE:
        return SetupError(f"Port {port} is in use: stop what uses it, or pick another with --port.")
    if code == errno.EACCES:
        return SetupError(f"You may not use port {port}: pick another with --port.")
    return SetupError(
        f"Cannot listen on {host!r}: --host must be an address of this computer, or 0.0.0.0."
    )


def check_redis(url: str) -> None:
    if not url:
        return
    import redis

    try:
        with redis.Redis.from_url(url, socket_connect_timeout=5, socket_timeout=5) as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        raise SetupError(f"Cannot reach Redis at REDIS_URL: {_first_line(error)}") from error


def check_postgresql() -> None:
    if connection.vendor != "postgresql":
        return
    import psycopg

    # Not through the pool, which would retry until it timed out and then hide the reason.
    try:
        psycopg.connect(**connection.get_connection_params()).close()
    except psycopg.Error as error:
        reason = _first_line(error)
        raise SetupError(f"Cannot reach PostgreSQL at DATABASE_URL: {reason}") from error


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]
