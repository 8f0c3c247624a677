"""Too many sockets at once, and sockets that misbehave."""

import asyncio
import re
import resource
import socket as tcp
import time
from pathlib import Path

import pytest
from websockets.asyncio.client import connect

from tests.faults.playing import ask, is_ok, version_in
from tests.support.client import Api
from tests.support.servers import PATIENCE

pytestmark = pytest.mark.soak


def megabytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1000


def seat_tables(apis, count):
    """Each of six seats, spread over the processes, with twelve combatants."""
    tables = []
    for _ in range(count):
        gm = apis[0].open_campaign()
        with gm.socket() as socket:
            for n in range(12):
                sheet = {"name": f"Number {n}", "side": "heroes" if n < 5 else "foes"}
                assert is_ok(ask(socket, {"do": "add", "sheet": sheet}))
        tables.append([gm, *(apis[n % len(apis)].join(gm.invite, f"P{n}") for n in range(1, 6))])
    return tables


async def arrive(seat):
    """At the first try, and to a whole snapshot, as a page that is behind does."""
    socket = await connect(
        f"ws{seat.api.url.removeprefix('http')}/ws/campaigns/{seat.campaign}",
        additional_headers={"Authorization": f"Bearer {seat.token}"},
        proxy=None,
        open_timeout=PATIENCE,
        max_queue=None,
    )
    assert "Number 11" in await socket.recv()
    return socket


async def hear(socket, words):
    while words not in await socket.recv():
        pass


async def come_back_at_once(servers, tables, measured):
    seats = [seat for table in tables for seat in table]
    first = await asyncio.gather(*map(arrive, seats))
    for server in servers:
        server.kill()
    await asyncio.gather(*(socket.wait_closed() for socket in first))
    await asyncio.gather(*(asyncio.to_thread(server.start) for server in servers))

    began = time.monotonic()
    sockets = await asyncio.gather(*map(arrive, seats))
    measured("sockets back at the first try", len(sockets))
    measured("seconds until the last had its snapshot", round(time.monotonic() - began, 1))
    try:
        for gms in sockets[::6]:
            await gms.send('{"do": "say", "text": "All back"}')
        async with asyncio.timeout(PATIENCE):
            await asyncio.gather(*(hear(socket, "All back") for socket in sockets))
        measured("MB for each process", [round(megabytes(server)) for server in servers])
    finally:
        await asyncio.gather(*(socket.close() for socket in sockets))


@pytest.fixture
def many_files():
    was = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(was[0], min(4096, was[1])), was[1]))
    yield
    resource.setrlimit(resource.RLIMIT_NOFILE, was)


async def test_every_socket_reconnects_at_once(server, many_files, size, measured):
    with Api(server.url) as api:
        await come_back_at_once([server], seat_tables([api], size(4, 200)), measured)


async def test_every_socket_reconnects_at_once_through_redis(cluster, many_files, size, measured):
    await come_back_at_once(cluster.servers, seat_tables(cluster.apis, size(4, 200)), measured)


def open_and_never_read(server, seat):
    line = tcp.socket()
    line.setsockopt(tcp.SOL_SOCKET, tcp.SO_RCVBUF, 2048)
    line.settimeout(PATIENCE)
    line.connect(("127.0.0.1", server.port))
    line.sendall(
        f"GET /ws/campaigns/{seat.campaign} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\n"
        f"Upgrade: websocket\r\nSec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n"
        f"Authorization: Bearer {seat.token}\r\n\r\n".encode()
    )
    assert line.recv(12) == b"HTTP/1.1 101"
    return line


def test_a_stalled_reader_harms_nobody_and_is_cut_off(shared_server, api, size, measured):
    def dropped():
        return shared_server.output.count("had stopped reading") - earlier

    earlier, stalled = shared_server.output.count("had stopped reading"), size(1, 20)
    gm = api.open_campaign()
    ann, bob = api.join(gm.invite, "Ann"), api.join(gm.invite, "Bob")
    lines = [open_and_never_read(shared_server, bob) for _ in range(stalled)]
    memory, sent = [megabytes(shared_server)], 0
    try:
        with gm.socket() as gms, ann.socket() as anns:
            version = version_in(anns.receive())
            while dropped() < stalled:
                assert is_ok(ask(gms, {"do": "say", "text": "&" * 2000}))
                frame = anns.until("&amp;")
                version += 1
                assert version_in(frame) == version  # every push, in order
                sent += len(frame)
                assert sent < 32_000_000, "The kernel's buffers and ours should be long full."
                memory.append(megabytes(shared_server))
            assert is_ok(ask(anns, {"do": "say", "text": "Still here"}))
    finally:
        for line in lines:
            line.close()
    assert max(memory) - memory[0] < 25 + 3 * stalled
    with bob.socket() as awake:
        snapshot = awake.receive()
    assert "Still here" in snapshot
    assert len(snapshot) > 256 * 1024  # the limit on messages coming in must not hold it back
    measured("stalled readers", stalled)
    measured("MB sent to each before the last was cut off", round(sent / 1e6, 1))
    measured("MB that the server grew by, at most", round(max(memory) - memory[0], 1))


def test_a_sender_that_runs_ahead_is_slowed_and_loses_nothing(api, size, measured):
    gm, count = api.open_campaign(), size(150, 3000)
    with gm.socket() as socket:
        for number in range(count):
            socket.send({"do": "say", "text": "x" * 2000, "key": str(number)})
        socket.until(f'data-key="{count - 1}"')
    assert gm.view()["version"] == count
    measured("commands sent without waiting", count)
