"""One message to a webhook that speaks Discord's protocol, and what came of it."""

import json
import re
from dataclasses import dataclass
from http import HTTPStatus

from django.conf import settings
from pydantic import BaseModel, ValidationError

from combat.live import outbound
from combat.table.webhook_address import with_parameter

LONGEST_WAIT = 3600
# Discord's own error codes.
UNKNOWN_CHANNEL = 10003
NEEDS_A_THREAD = 220001
_NO_LINK_PREVIEWS = 4
_LONGEST_THREAD_NAME = 100


class _Body(BaseModel):
    """The fields that we use, of a message or an error."""

    channel_id: int | None = None
    code: int | None = None
    retry_after: float = 0


@dataclass(frozen=True)
class Answer:
    status: int
    code: int | None
    channel_id: int | None  # where the message went: in a forum, its post's thread
    retry_after: float  # seconds, or 0 if none were asked for

    @property
    def arrived(self) -> bool:
        return HTTPStatus.OK <= self.status < HTTPStatus.MULTIPLE_CHOICES


def post(url: str, words: str, thread_name: str = "") -> Answer:
    """A `thread_name` opens a post in a forum."""
    # Unless it is asked to wait, Discord reports success even for a message that it drops.
    address = with_parameter(url, "wait", "true")
    message = {
        "content": _as_text(words),
        "allowed_mentions": {"parse": []},
        "flags": _NO_LINK_PREVIEWS,
    }
    if thread_name:
        message["thread_name"] = thread_name[:_LONGEST_THREAD_NAME]
    headers = {"Content-Type": "application/json", "User-Agent": settings.WEBHOOK_USER_AGENT}
    return _answer(*outbound.post(address, json.dumps(message).encode(), headers))


def _as_text(words: str) -> str:
    """No formatting, and no mention even for a service that ignores `allowed_mentions`."""
    return re.sub(r"([\\*_~`|<>\[\]()#-])", r"\\\1", words[:900]).replace("@", "@\u200b")


def _answer(status: int, text: bytes, retry_header: str) -> Answer:
    try:
        body = _Body.model_validate_json(text)
    except ValidationError:  # a proxy's page, or another service's answer
        body = _Body()
    in_header = float(retry_header) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", retry_header) else 0
    wait = min(max(in_header, body.retry_after), LONGEST_WAIT)
    return Answer(status, body.code, body.channel_id, wait)
