"""How often things may be done. With Redis, every process counts together."""

import logging
import time
from collections import Counter
from dataclasses import dataclass
from functools import cache
from ipaddress import IPv6Address, IPv6Network

from django.conf import settings
from django.utils.crypto import constant_time_compare

from combat.rules.refusal import Forbidden, Refusal
from combat.table import redis_failures

MINUTE = 60
logger = logging.getLogger(__name__)


class TooOften(Refusal):
    pass


class _Tally:
    """Counts within the present minute: in Redis while it answers, and here otherwise."""

    def __init__(self, url: str) -> None:
        self._redis = None
        if url:
            from redis import Redis

            patience = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5}
            self._redis = Redis.from_url(url, retry=None, **patience)
        self._resting_until = 0.0
        self._minute = 0
        self._counts: Counter[str] = Counter()

    def add(self, key: str) -> int:
        minute = int(time.time() // MINUTE)
        if self._redis and time.monotonic() > self._resting_until:
            steps, name = self._redis.pipeline(), f"phudge:rate:{key}:{minute}"
            steps.incr(name)
            steps.expire(name, MINUTE)
            try:
                return int(steps.execute()[0])
            except redis_failures.failures() as error:
                logger.warning("Redis did not answer: %r", error)
                self._resting_until = time.monotonic() + 5  # or every command would wait for it
        if minute != self._minute:
            self._minute, self._counts = minute, Counter()
        self._counts[key] += 1
        return self._counts[key]


@cache
def _tally() -> _Tally:
    return _Tally(settings.REDIS_URL)


@dataclass(frozen=True)
class Limit:
    what: str
    per_minute: int

    def spend(self, by: str) -> None:
        if settings.PHUDGE_RATE_LIMITS and _tally().add(f"{self.what}:{by}") > self.per_minute:
            raise TooOften(f"That is over {self.per_minute} {self.what} a minute. Wait a moment.")


COMMANDS = Limit("commands", 1200)  # from one seat
NEW_CAMPAIGNS = Limit("new campaigns", 60)  # from one address
ARRIVALS = Limit("requests for a seat", 120)  # at one campaign
SUBSCRIPTIONS = Limit("changes to notifications", 30)  # from one seat
UPLOADS = Limit("uploads", 30)  # at one campaign


def _household(address: str) -> str:
    """With IPv6, one home has a whole /64 to pick addresses from."""
    try:
        six = IPv6Address(address)
    except ValueError:
        return address
    return str(six.ipv4_mapped or IPv6Network((int(six), 64), strict=False))


def admit_new_campaign(address: str, host_key: str) -> None:
    """Counted first, so that the key cannot be guessed at speed."""
    NEW_CAMPAIGNS.spend(_household(address))
    if settings.PHUDGE_HOST_KEY and not constant_time_compare(host_key, settings.PHUDGE_HOST_KEY):
        raise Forbidden("Opening a campaign on this server takes its host key.", "host_key")
