"""Two servers may share one Redis, each with a database number of its own."""

import asyncio

import pytest
from django.utils.module_loading import import_string

from phudge_site.server.redis_layer import redis_layer_settings
from tests.support.servers import PATIENCE


def layer_at(url):
    settings = redis_layer_settings(url)
    return import_string(settings["BACKEND"])(**settings["CONFIG"])


async def test_a_broadcast_reaches_only_its_own_database(redis_server):
    base = redis_server.url.removesuffix("/0")
    listener, stranger, sibling = layers = [layer_at(f"{base}/{number}") for number in (1, 2, 1)]
    try:
        async with asyncio.timeout(PATIENCE):
            channel = await listener.new_channel()
            await listener.group_add("table.copied", channel)
            heard = asyncio.create_task(listener.receive(channel))
            while not heard.done():  # the subscription may not have reached Redis yet
                await sibling.group_send("table.copied", {"from": "warm-up"})
                await asyncio.wait([heard], timeout=0.05)
            await stranger.group_send("table.copied", {"from": "stranger"})
            await sibling.group_send("table.copied", {"from": "sibling"})
            while (message := await listener.receive(channel)) == {"from": "warm-up"}:
                pass
        assert message == {"from": "sibling"}
    finally:
        for layer in layers:
            await layer.flush()


@pytest.mark.parametrize(
    ("one", "same"),
    [
        ("redis://127.0.0.1", "redis://localhost:6379/0"),
        ("redis://127.0.0.1/3", "redis://127.0.0.1?db=3"),
    ],
)
def test_processes_that_spell_one_database_differently_hear_each_other(one, same):
    assert len({redis_layer_settings(url)["CONFIG"]["prefix"] for url in (one, same)}) == 1
