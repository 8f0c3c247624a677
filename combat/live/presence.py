"""Who is connected. Each device has to keep saying so, since a dead server says no goodbyes."""

import time
from collections.abc import Collection
from functools import cache

from django.conf import settings

from combat.live import broadcast

LASTS = 30


class _InProcess:
    def __init__(self) -> None:
        self._tables: dict[str, dict[str, float]] = {}

    async def update(self, campaign: str, here: Collection[str], gone: str) -> list[str]:
        now = time.time()
        devices = self._tables.pop(campaign, {}) | dict.fromkeys(here, now + LASTS)
        if left := {d: until for d, until in devices.items() if until > now and d != gone}:
            self._tables[campaign] = left
        return list(left)


class _InRedis:
    def __init__(self, url: str) -> None:
        from redis.asyncio import BlockingConnectionPool, Redis

        # In a rush the usual pool would fail, where this one queues.
        pool = BlockingConnectionPool.from_url(url, decode_responses=True, max_connections=20)
        self._redis = Redis(connection_pool=pool)

    async def update(self, campaign: str, here: Collection[str], gone: str) -> list[str]:
        key, now = f"phudge:here:{campaign}", time.time()
        steps = self._redis.pipeline()
        if here:
            steps.zadd(key, dict.fromkeys(here, now + LASTS))
        steps.zrem(key, gone)
        steps.zremrangebyscore(key, 0, now)
        steps.expire(key, LASTS)
        steps.zrange(key, 0, -1)
        return list((await steps.execute())[-1])


@cache
def _register() -> _InProcess | _InRedis:
    return _InRedis(settings.REDIS_URL) if settings.REDIS_URL else _InProcess()


def device(seat: str, connection: str) -> str:
    return f"{seat} {connection}"


async def update(campaign: str, here: Collection[str] = (), gone: str = "") -> frozenset[str]:
    """Note devices as here or gone, and return the seats that are connected."""
    devices = list(here)
    async with broadcast.if_redis_answers():
        devices = await _register().update(campaign, here, gone)
    return frozenset(device.partition(" ")[0] for device in devices)


async def announce(campaign: str, seats: frozenset[str]) -> None:
    await broadcast.send(campaign, {"type": "table.presence", "seats": list(seats)})
