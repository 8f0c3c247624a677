"""One notice to one browser's push service, encrypted for that browser alone."""

import json
import logging
from enum import Enum, auto
from http import HTTPStatus
from http.client import HTTPException
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
)
from django.conf import settings
from webpush import WebPush
from webpush.types import WebPushSubscription

from combat.live import outbound
from combat.live.web_push import keys
from combat.live.web_push.notices import Notice
from combat.table.push_address import is_push_address
from combat.table.seats.push_subscriptions import Subscription

KEPT_FOR = 15 * 60  # seconds, by the push service, for a phone that is out of reach
_EXPIRED = {HTTPStatus.NOT_FOUND, HTTPStatus.GONE}
_FOR_ANOTHER_KEY = {HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN}
logger = logging.getLogger(__name__)


class Outcome(Enum):
    DONE = auto()
    TRY_AGAIN = auto()
    DEAD = auto()


def send(subscription: Subscription, notice: Notice) -> Outcome:
    if not is_push_address(subscription.endpoint):  # a backup may hold anything
        return Outcome.DEAD
    host = urlsplit(subscription.endpoint).hostname
    try:
        reply = outbound.post(subscription.endpoint, *_sealed(subscription, notice))
    except (OSError, HTTPException) as error:
        logger.warning("A notification did not reach %s: %s", host, error)
        return Outcome.TRY_AGAIN
    if reply.status >= HTTPStatus.MULTIPLE_CHOICES and reply.status not in _EXPIRED:
        logger.warning("%s answered a notification with %s.", host, reply.status)
    if reply.status in _EXPIRED | _FOR_ANOTHER_KEY:
        return Outcome.DEAD
    # A service that names a wait is left alone: the news would be stale by then.
    may_retry = outbound.is_worth_retrying(reply.status) and not reply.retry_after
    return Outcome.TRY_AGAIN if may_retry else Outcome.DONE


def _contact() -> str:
    """Push services want one, and Apple refuses any at localhost."""
    host = urlsplit(settings.PHUDGE_PUBLIC_URL).hostname or ""
    is_domain = "." in host and host[-1].isalpha()
    return f"phudge-table@{host if is_domain else 'example.org'}"


def _sealed(subscription: Subscription, notice: Notice) -> tuple[bytes, dict[str, str]]:
    key = keys.private_key()
    signer = WebPush(
        key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()),
        key.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo),
        subscriber=_contact(),
        ttl=KEPT_FOR,
    )
    to = {"endpoint": subscription.endpoint, "keys": subscription._asdict()}
    text = json.dumps(notice._asdict(), ensure_ascii=False)
    message = signer.get(text, WebPushSubscription.model_validate(to))
    headers = {name: str(value) for name, value in message.headers.items()}
    # Without the urgency, a dozing Android phone hears of it minutes later.
    return message.encrypted, headers | {"urgency": "high"}
