"""Telling a Discord-style webhook whose turn it is, from a thread, so that no command waits."""

import json
import re
import threading
import time
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import urlsplit

from combat.rules.core.viewer import Viewer
from combat.table.snapshot import Change, Table
from combat.table.webhook_address import check_address

PATIENCE = 10
TRIES = 5
LONGEST_WAIT = 3600
_PUBLIC = Viewer("spectator", "webhook")
_NO_LINK_PREVIEWS = 4
# Discord restricts a sender that keeps on trying after one of these.
_FINAL = {HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND}

_lock = threading.Lock()
_unsent: dict[str, str | None] = {}  # by address, while its thread runs: only the newest matters
_refused: set[str] = set()
outcomes: dict[str, str] = {}  # by address: how the last message fared, for the GM


def _call(table: Table) -> str:
    """Who is waited for, as a spectator would see it."""
    if table.state.fight is None:
        return ""
    view = table.view(_PUBLIC)
    words = table.game.announcement(table.state, _PUBLIC, view)
    return f"{table.name}, round {view['round']}: {words}"


def _as_text(words: str) -> str:
    """No formatting, and no mention even for a service that ignores `allowed_mentions`."""
    return re.sub(r"([\\*_~`|<>\[\]()#-])", r"\\\1", words[:900]).replace("@", "@\u200b")


def notify(change: Change) -> None:
    url = change.after.webhook
    if not url:
        return
    if url != change.before.webhook:
        _refused.discard(url)
        _queue(url, f"{change.after.name} will say here whose turn it is.")
    elif (words := _call(change.after)) and words != _call(change.before):
        _queue(url, words)


def _queue(url: str, words: str) -> None:
    with _lock:
        is_running = url in _unsent
        _unsent[url] = words
    if not is_running:
        threading.Thread(target=_drain, args=(url,), daemon=True).start()


def _drain(url: str) -> None:
    tries = 0
    while True:
        with _lock:
            words, _unsent[url] = _unsent[url], None
            if words is None or url in _refused:
                del _unsent[url]
                return
        wait = _deliver(url, words)
        tries = tries + 1 if wait else 0
        if wait:
            time.sleep(wait)
            with _lock:
                _unsent[url] = _unsent[url] or (words if tries < TRIES else None)


def _deliver(url: str, words: str) -> float:
    """Returns how long to wait before trying again, or 0 if there is no call to."""
    try:
        status, wait = _post(check_address(url), words)
    except (ValueError, OSError, HTTPException) as error:
        outcomes[url] = f"The last message was not sent: {error}"
        return 0
    if status in _FINAL:
        _refused.add(url)
    sent = HTTPStatus.OK <= status < HTTPStatus.MULTIPLE_CHOICES
    outcomes[url] = "The last message arrived." if sent else f"The last message got a {status}."
    return wait if status == HTTPStatus.TOO_MANY_REQUESTS else 0


def _post(url: str, words: str) -> tuple[int, float]:
    """With http.client, which follows no redirect."""
    parts = urlsplit(url)
    body = {
        "content": _as_text(words),
        "allowed_mentions": {"parse": []},
        "flags": _NO_LINK_PREVIEWS,
    }
    headers = {"Content-Type": "application/json", "User-Agent": "PhudgeTable"}
    kind = HTTPSConnection if parts.scheme == "https" else HTTPConnection
    connection = kind(parts.netloc, timeout=PATIENCE)
    try:
        connection.request(
            "POST", url[url.index("/", len("https://")) :], json.dumps(body), headers
        )
        response = connection.getresponse()
        return response.status, _wait_asked(response.read(4096), response.getheader("Retry-After"))
    finally:
        connection.close()


def _wait_asked(body: bytes, header: str | None) -> float:
    asked = [header or ""]
    asked += re.findall(r'"retry_after"\s*:\s*([0-9.]+)', body.decode(errors="replace"))
    seconds = [float(text) for text in asked if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", text)]
    return min(max([*seconds, 0.1]) if seconds else 5, LONGEST_WAIT)
