"""Sending to everyone at a table. A lost message is only a delay: the heartbeat makes it good."""

import asyncio
import logging
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any
from weakref import WeakValueDictionary

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

from combat.live import frames, observers, open_sockets, webhook
from combat.live.long_work import in_own_thread
from combat.table import redis_failures
from combat.table.storage.snapshot import Change

PATIENCE = 2
LARGE_CAST = 50
_DRAWING: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
logger = logging.getLogger(__name__)


def group_of(campaign: str) -> str:
    return f"table.{campaign}"


@asynccontextmanager
async def if_redis_answers() -> AsyncIterator[None]:
    """Play goes on without it."""
    try:
        async with asyncio.timeout(PATIENCE):
            yield
    except redis_failures.failures() as error:
        logger.warning("Redis did not answer: %r", error)


async def send(campaign: str, message: Mapping[str, Any]) -> None:
    if layer := get_channel_layer():
        async with if_redis_answers():
            await layer.group_send(group_of(campaign), dict(message))


def _is_large(change: Change) -> bool:
    return any(len(table.state.combatants) > LARGE_CAST for table in (change.before, change.after))


def draw(change: Change) -> frames.Push | None:
    """Only for the seats that are connected. A large table's push is left to `publish`."""
    if _is_large(change):
        return None
    return frames.push(change, open_sockets.connected_seats(change.after.id))


async def _draw_in_a_thread(change: Change) -> frames.Push:
    """So that other tables play on meanwhile. One table's pushes are still drawn in order."""
    async with _DRAWING.setdefault(change.after.id, asyncio.Lock()):
        seats = open_sockets.connected_seats(change.after.id)
        return await in_own_thread(lambda: frames.push(change, seats))


async def publish(change: Change, drawn: frames.Push | None = None) -> frames.Push:
    """Tell the world of a committed change. Drawing it here leaves the worker free."""
    webhook.notify(change)
    if change.after.subscribed:
        from combat.live.web_push import calling  # it needs the heartbeat, which needs this module

        calling.notify(change)
    await observers.notify(change.after)
    push = drawn or draw(change) or await _draw_in_a_thread(change)
    await send(change.after.id, push)
    return push


def announce(change: Change | None) -> None:
    """For code that runs in a thread, once its transaction has been committed."""
    if change:
        async_to_sync(publish)(change)
