"""What is measured. Each case has fresh servers, and returns its figures by name."""

import asyncio
import json
import os
import sqlite3
import statistics
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urljoin

import httpx
from websockets.asyncio.client import connect

from benchmark import town
from benchmark.fights import Gunfight
from benchmark.load import Times, drive, interleave
from benchmark.processes import ROOT, Process
from benchmark.slow_link import slow_link
from benchmark.tables import SOCKETS, RelayTable, Table
from benchmark.town_fight import TownFight

Figures = dict[str, float]
LONG_LOG = 100_000


class CannotRun(Exception):
    """This machine lacks something that the case needs."""


@dataclass
class Bench:
    ours: Process
    relay: Process
    http: httpx.AsyncClient
    opened: list[Table] = field(default_factory=list)

    async def fights(self, count: int, combatants: int = 12) -> list[Gunfight]:
        made = [await Gunfight(self.ours, self.http, combatants).set_up() for _ in range(count)]
        self.opened += made
        return made

    async def relays(self, count: int) -> list[RelayTable]:
        made = [RelayTable() for _ in range(count)]
        for number, table in enumerate(made):
            await table.open(f"ws://127.0.0.1:{self.relay.port}/t{number}", ["-"] * SOCKETS)
        self.opened += made
        return made

    async def beside_relay(
        self, tables: int, period: float, seconds: float, bouts: int
    ) -> list[Times]:
        ours, relayed = await self.fights(tables), await self.relays(tables)
        return await interleave((ours, relayed), period, seconds, bouts)

    async def get(self, fight: Gunfight, path: str) -> httpx.Response:
        """As a player's browser would."""
        headers = {"Cookie": f"phudge_seat_{fight.campaign}={fight.tokens[1]}"}
        response = await self.http.get(urljoin(self.ours.url, path), headers=headers)
        return response.raise_for_status()


async def _in_own_process(module: str, *arguments: str) -> Any:
    """What that module prints, as JSON. Words in place of figures say why it could not run."""
    command = [sys.executable, "-m", f"benchmark.{module}", *arguments]
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    printed = json.loads(
        await asyncio.to_thread(
            lambda: subprocess.check_output(command, cwd=ROOT / "scripts", env=env)
        )
    )
    if isinstance(printed, str):
        raise CannotRun(printed)
    return printed


async def one_table(bench: Bench) -> Figures:
    ours, relay = await bench.beside_relay(1, period=0.05, seconds=2, bouts=5)
    each = {f"{kind}_p50_ms": ours.median(kind) for kind in sorted(ours.by_command)}
    return {"p50_ms": ours.median(), "relay_p50_ms": relay.median(), **each}


async def fifty_tables(bench: Bench) -> Figures:
    ours, relay = await bench.beside_relay(50, period=2, seconds=6, bouts=3)
    return {"p50_ms": ours.median(), "relay_p50_ms": relay.median(), "lost": ours.lost}


async def two_hundred_tables(bench: Bench) -> Figures:
    ours, relay = await bench.beside_relay(200, period=4, seconds=12, bouts=2)
    return {
        "p99_ms": ours.p99(),
        "relay_p99_ms": relay.p99(),
        "lost": ours.lost,
        "p50_ms": ours.median(),
        "relay_p50_ms": relay.median(),
        "megabytes": bench.ours.megabytes(),
    }


async def flat_out(bench: Bench) -> Figures:
    ours, relay = await bench.beside_relay(50, period=0, seconds=3, bouts=3)
    return {"per_second": ours.per_second(), "relay_per_second": relay.per_second()}


def _lengthen_log(server: Process, fight: Gunfight) -> None:
    """Put copies of its own entries before them, since playing that many would take minutes."""
    (file,) = server.data.glob("*.sqlite3")
    with closing(sqlite3.connect(file)) as database, database:
        this = {"id": fight.campaign, "more": LONG_LOG, "have": fight.version}
        database.execute(
            "UPDATE combat_event SET version = version + :more WHERE campaign_id = :id", this
        )
        database.execute(
            "UPDATE combat_campaign SET version = version + :more WHERE id = :id", this
        )
        database.execute(
            """
            WITH RECURSIVE counting(n)
                AS (SELECT 1 UNION ALL SELECT n + 1 FROM counting LIMIT :more)
            INSERT INTO combat_event
                (campaign_id, version, at, seat, key, do, told, reversal, undoable, undone)
            SELECT :id, n, at, seat, 'old' || n, do, told, reversal, undoable, undone
            FROM counting JOIN combat_event ON campaign_id = :id AND version = :more + 1 + n % :have
            """,
            this,
        )
    fight.version += LONG_LOG


async def _median_ms(tasks: list[Callable[[], Awaitable[object]]]) -> list[float]:
    times: list[list[float]] = [[] for _ in tasks]
    for _ in range(60):
        for task, taken in zip(tasks, times, strict=True):
            started = time.perf_counter()
            await task()
            taken.append((time.perf_counter() - started) * 1000)
    return [round(statistics.median(taken), 2) for taken in times]


async def long_log(bench: Bench) -> Figures:
    fights = old, new = await bench.fights(2)
    await interleave([[old], [new]], 0, 0.5, 0)
    _lengthen_log(bench.ours, old)
    await bench.get(old, f"/t/{old.campaign}/")
    commands = await interleave([[old], [new]], 0.03, 1, 6)

    def load(fight: Gunfight) -> Callable[[], Awaitable[object]]:
        return lambda: bench.get(fight, f"/t/{fight.campaign}/")

    def reconnect(fight: Gunfight) -> Callable[[], Awaitable[object]]:
        async def again() -> None:
            headers = {"Authorization": f"Bearer {fight.tokens[1]}"}
            async with connect(fight.address, additional_headers=headers, proxy=None) as socket:
                await socket.recv()

        return again

    measured = {
        "command": [times.median() for times in commands],
        "page": await _median_ms([load(fight) for fight in fights]),
        "reconnect": await _median_ms([reconnect(fight) for fight in fights]),
    }
    return {
        f"{age}_{what}_ms": ms
        for what, pair in measured.items()
        for age, ms in zip(("long", "new"), pair, strict=True)
    }


async def crowd(bench: Bench) -> Figures:
    sides = [await bench.fights(1, 120), await bench.fights(1)]
    results = await interleave(sides, 0.03, 1.5, 4)
    for _ in range(15):  # a crowd's deals are 360 turns apart, so start fresh fights for them
        for (fight,), times in zip(sides, results, strict=True):
            await fight.send(0, {"do": "end_fight"})
            await fight.send(0, {"do": "start"})
            started = time.perf_counter()
            times.by_command["deal"].append((await fight.send(0, {"do": "deal"}) - started) * 1000)
    return {
        f"{kind}_{size}_ms": times.median(kind)
        for kind in ("wound", "deal")
        for size, times in zip((120, 12), results, strict=True)
    }


async def big_table(bench: Bench) -> Figures:
    """The longest that a small table waits, during each heavy command at a large one."""
    (neighbour,), figures = await bench.fights(1), Figures()
    for rules in ("deadlands", "toys", "fudge"):
        playing = asyncio.create_task(_in_own_process("big_table", bench.ours.url, rules))
        waits = []
        while not playing.done():
            sent = time.monotonic()
            await neighbour.send(0, {"do": "say", "text": "Still here?"})
            waits.append((sent, time.monotonic()))
            await asyncio.sleep(0.005)
        for do, began, ended in playing.result():
            during = [heard - sent for sent, heard in waits if sent < ended and heard > began]
            figures[f"{rules}_{do}_neighbour_ms"] = round(max(during, default=0) * 1000)
            figures[f"{rules}_{do}_ms"] = round((ended - began) * 1000)
    return figures


async def _town(bench: Bench) -> TownFight:
    fight = await TownFight(bench.ours, bench.http, town.HEROES + town.FOES).set_up()
    bench.opened.append(fight)
    return fight


async def fog(bench: Bench) -> Figures:
    """A table under fog beside a plain one: at first, and after 500 moves of exploring."""
    fogged, plain, figures = await _town(bench), await bench.fights(1), Figures()
    await drive(plain, 0.05, 1.5, Times())
    for age, untimed in (("new", 0), ("explored", 500 - 25)):
        await fogged.explore(untimed)
        await fogged.fetch_new_tiles()
        walked, beside_moves, beside_doors = Times(), Times(), Times()
        for _ in range(5):
            await fogged.explore(5, walked)
            await drive(plain, 0.05, 1, beside_moves)
        for _ in range(5):
            await fogged.use_gate(5, walked)
            await drive(plain, 0.05, 1, beside_doors)
        await fogged.start()
        fought, usual = await interleave([[fogged], plain], 0.05, 1.5, 4)
        await fogged.stop()
        figures |= {f"{age}_plain_p50_ms": usual.median(), f"{age}_fight_p50_ms": fought.median()}
        figures[f"{age}_plain_beside_moves_ms"] = beside_moves.median()
        figures[f"{age}_plain_beside_doors_ms"] = beside_doors.median()
        for times in (walked, fought):
            figures |= {f"{age}_{kind}_ms": times.median(kind) for kind in sorted(times.by_command)}
        figures[f"{age}_slowest_new_floor_ms"] = round(max(walked.of("new_floor")))
    return figures


async def fog_neighbours(bench: Bench) -> Figures:
    """Fifty tables, in turns without and with a hero who explores at their pace at one more."""
    fogged, fights = await _town(bench), await bench.fights(50)
    await drive(fights, 2, 6, Times())
    quiet, busy = Times(), Times()
    for _ in range(3):
        await drive(fights, 2, 6, quiet)
        playing = asyncio.create_task(drive(fights, 2, 6, busy))
        while not playing.done():
            await asyncio.gather(fogged.explore(1, Times()), asyncio.sleep(2))
        await playing
    return {"p50_ms": quiet.median(), "p50_with_fog_ms": busy.median()}


async def phone(bench: Bench) -> Figures:
    """A player's first load, and from a tap to its painted result, on a slow phone and link."""
    async with slow_link(bench.ours.port) as slow_url:
        return Figures(await _in_own_process("phone", bench.ours.url, slow_url))


async def frames(bench: Bench) -> Figures:
    """The browser's time for each frame of a drag and of a pan."""
    return Figures(await _in_own_process("frames", bench.ours.url))


async def forecast(bench: Bench) -> Figures:
    """Fifty tables, in turns without and with a forecast running at one more."""
    *fights, foretold = await bench.fights(51)
    url = f"{bench.ours.url}/api/v1/campaigns/{foretold.campaign}/forecast"
    headers = {"Authorization": f"Bearer {foretold.tokens[0]}"}
    await drive(fights, 2, 6, Times())
    quiet, busy = Times(), Times()
    for _ in range(3):
        await drive(fights, 2, 6, quiet)
        (await bench.http.post(url, json={"fights": 10_000}, headers=headers)).raise_for_status()
        await drive(fights, 2, 6, busy)
        if (await bench.http.get(url, headers=headers)).json()["status"] != "running":
            raise RuntimeError("The forecast did not last as long as the measuring.")
        await bench.http.delete(url, headers=headers)
        await asyncio.sleep(2)
    return {"p50_ms": quiet.median(), "p50_with_forecast_ms": busy.median()}


async def thousand_fights(bench: Bench) -> Figures:
    """`manage.py forecast` on each game's four against four, from its start to its exit."""
    figures = {}
    for game in ("deadlands", "toys"):
        file, taken = ROOT / "docs" / "examples" / f"{game}-four-a-side.json", []
        command = [sys.executable, str(ROOT / "manage.py"), "forecast", str(file), "--seed", "1"]
        for _ in range(3):
            started = time.perf_counter()
            await asyncio.to_thread(subprocess.check_output, [*command, "--fights", "1000"])
            taken.append(time.perf_counter() - started)
        figures[f"{game}_seconds"] = round(statistics.median(taken), 1)
    return figures


async def costs(bench: Bench) -> Figures:
    """Bytes and processor time for each kind of command, in a process with no sockets."""
    return Figures(await _in_own_process("costs"))


async def soak(bench: Bench) -> Figures:
    """Ten minutes of 200 tables, with the memory read every minute."""
    fights, times, figures = await bench.fights(200), Times(), {}
    for minute in range(1, 11):
        await drive(fights, 4, 60, times)
        figures[f"megabytes_at_{minute}_min"] = await asyncio.to_thread(bench.ours.megabytes)
    return figures | {"commands": len(times.of()), "lost": times.lost}


USUAL = (
    one_table,
    fifty_tables,
    two_hundred_tables,
    flat_out,
    long_log,
    crowd,
    big_table,
    fog,
    fog_neighbours,
    costs,
    phone,
    frames,
    forecast,
    thousand_fights,
)
CASES = {case.__name__.replace("_", "-"): case for case in (*USUAL, soak)}
