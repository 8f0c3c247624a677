"""It stands in for Channels' own loop, so an upgrade must fail here and not in play."""

import asyncio

from channels.layers import get_channel_layer
from channels.testing import WebsocketCommunicator

from combat.live.lean_consumer import LeanConsumer
from tests.support.servers import PATIENCE


class Echo(LeanConsumer):
    async def connect(self):
        await self.accept()
        await self.send(self.channel_name)

    async def receive(self, text_data=None, bytes_data=None):
        await self.channel_layer.send(self.channel_name, {"type": "echo.fail"})
        await self.channel_layer.send(self.channel_name, {"type": "echo.say", "text": "pushed"})
        for _ in range(5):  # the pushes have every chance to overtake
            await asyncio.sleep(0)
        await self.send(text_data)

    async def echo_fail(self, message):
        raise ValueError

    async def echo_say(self, message):
        await self.send(message["text"])


async def test_handlers_take_turns_a_failed_push_ends_nothing_and_no_task_is_left(db, caplog):
    before = asyncio.all_tasks()
    socket = WebsocketCommunicator(Echo.as_asgi(), "/")
    await socket.connect(PATIENCE)
    channel = await socket.receive_from(PATIENCE)
    await socket.send_to("said")
    assert [await socket.receive_from(PATIENCE) for _ in range(2)] == ["said", "pushed"]
    assert caplog.messages == ["A push failed"]
    await socket.disconnect(timeout=PATIENCE)
    assert asyncio.all_tasks() == before
    assert channel not in get_channel_layer().channels


async def test_the_first_socket_after_redis_has_restarted_opens(db, monkeypatch):
    layer, stale = get_channel_layer(), [ConnectionResetError("Connection lost")]
    new_channel = layer.new_channel

    async def on_a_stale_connection():
        if stale:
            raise stale.pop()
        return await new_channel()

    monkeypatch.setattr(layer, "new_channel", on_a_stale_connection)
    socket = WebsocketCommunicator(Echo.as_asgi(), "/")
    assert (await socket.connect(PATIENCE))[0]
    assert not stale
    await socket.disconnect(timeout=PATIENCE)
