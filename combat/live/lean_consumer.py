"""A consumer that costs less for each message than Channels' own."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer

from combat.table import redis_failures

logger = logging.getLogger(__name__)


class LeanConsumer(AsyncWebsocketConsumer):
    """Channels makes a task and a trip to the database's thread for every message. This does not.

    Handlers still run one at a time. Anything else that sends must hold `turn` as well.
    """

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send, self.turn = scope, send, asyncio.Lock()
        self.channel_layer = get_channel_layer()  # type: ignore[assignment]  # one is always set
        self.channel_name = await self._new_channel()
        self._is_over = False
        listening = asyncio.create_task(self._listen_to_layer())
        try:
            with suppress(StopConsumer):
                while True:
                    await self.dispatch(await receive())
        finally:
            self._is_over = True
            await self._stop(listening)

    async def _new_channel(self) -> str:
        """A process with no sockets learns only by trying that Redis has been restarted."""
        with suppress(*redis_failures.failures()):
            return await self.channel_layer.new_channel()
        return await self.channel_layer.new_channel()

    async def _listen_to_layer(self) -> None:
        while True:
            # Not kept in a variable, where a quiet table would hold its last push for hours.
            await self._pass_on(await self.channel_layer.receive(self.channel_name))

    async def _pass_on(self, message: Any) -> None:
        try:
            await self.dispatch(message)
        except Exception:
            logger.exception("A push failed")  # the heartbeat makes it good

    async def _stop(self, listening: asyncio.Task[None]) -> None:
        """The Redis layer lets go of a channel only if it is cancelled inside `receive`."""
        await asyncio.sleep(0)
        if not listening.cancelling():  # a second cancel would cut its letting go short
            listening.cancel()
        await asyncio.wait([listening])

    async def dispatch(self, message: Any) -> None:
        async with self.turn:
            if not self._is_over:
                await getattr(self, message["type"].replace(".", "_"))(message)
