"""One POST to another host, whose address has been checked."""

import ssl
from collections.abc import Mapping
from functools import cache
from http import HTTPStatus
from http.client import HTTPConnection, HTTPSConnection
from typing import NamedTuple
from urllib.parse import urlsplit

import certifi

PATIENCE = 10
_LONGEST_ANSWER = 65536


class Reply(NamedTuple):
    status: int
    body: bytes
    retry_after: str  # the header, as it came


def post(url: str, body: bytes, headers: Mapping[str, str]) -> Reply:
    """With http.client, which follows no redirect."""
    parts = urlsplit(url)
    target = f"{parts.path}?{parts.query}" if parts.query else parts.path
    connection = (
        HTTPSConnection(parts.netloc, timeout=PATIENCE, context=_tls())
        if parts.scheme == "https"
        else HTTPConnection(parts.netloc, timeout=PATIENCE)
    )
    try:
        connection.request("POST", target, body, headers)
        with connection.getresponse() as response:
            text = response.read(_LONGEST_ANSWER)
            return Reply(response.status, text, response.getheader("Retry-After", ""))
    finally:
        connection.close()


def is_worth_retrying(status: int) -> bool:
    is_busy = status in {HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.REQUEST_TIMEOUT}
    return is_busy or status >= HTTPStatus.INTERNAL_SERVER_ERROR


@cache
def _tls() -> ssl.SSLContext:
    """The system's root certificates and certifi's: python.org's Mac build finds none itself."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context
