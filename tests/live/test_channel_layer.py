"""These overrides lean on Channels' internals, so an upgrade must fail here and not in play."""

import asyncio

from channels.layers import InMemoryChannelLayer

from combat.live.channel_layer import QuietInMemoryChannelLayer


async def joined(layer, group):
    channel = await layer.new_channel()
    await layer.group_add(group, channel)
    return channel


async def test_a_message_reaches_its_own_group_in_order_and_no_other():
    layer = QuietInMemoryChannelLayer()
    ann, bob, stranger = [await joined(layer, group) for group in ("one", "one", "two")]
    for group, number in (("one", 1), ("one", 2), ("two", 3), ("nobody", 4)):
        await layer.group_send(group, {"n": number})
    heard = [(await layer.receive(who))["n"] for who in (ann, ann, bob, bob, stranger)]
    assert heard == [1, 2, 1, 2, 3]
    assert not layer.channels


async def test_a_waiting_socket_has_no_queue_and_hears_a_burst_in_order():
    layer = QuietInMemoryChannelLayer()
    ann, leaver = await joined(layer, "one"), await joined(layer, "one")
    first, given_up = (asyncio.create_task(layer.receive(who)) for who in (ann, leaver))
    await asyncio.sleep(0)
    assert not layer.channels
    given_up.cancel()
    for number in range(3):
        await layer.group_send("one", {"n": number})
    heard = [await first, await layer.receive(ann), await layer.receive(ann)]
    assert [message["n"] for message in heard] == [0, 1, 2]
    assert given_up.cancelled()
    assert not layer._waiting


async def test_a_full_queue_drops_messages_for_that_socket_alone():
    layer = QuietInMemoryChannelLayer(capacity=2)
    stalled, reader = await joined(layer, "one"), await joined(layer, "one")
    for number in range(5):
        await layer.group_send("one", {"n": number})
        assert await layer.receive(reader) == {"n": number}
    assert layer.channels[stalled].qsize() == 2


async def test_expired_messages_are_swept_once_a_second(monkeypatch):
    sweeps, now = [], [100.0]
    monkeypatch.setattr(InMemoryChannelLayer, "_clean_expired", lambda _: sweeps.append(now[0]))
    monkeypatch.setattr("combat.live.channel_layer.time", Clock(now))
    layer = QuietInMemoryChannelLayer()
    channel = await joined(layer, "one")
    for now[0] in (100.0, 100.5, 101.0):
        await layer.group_send("one", {})
        await layer.receive(channel)
    assert sweeps == [100.0, 101.0]


class Clock:
    def __init__(self, now):
        self.time = self.monotonic = lambda: now[0]
