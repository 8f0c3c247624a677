"""Driving tables at a pace, and summing up the times."""

import asyncio
import random
import statistics
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from benchmark.tables import Table


@dataclass
class Times:
    by_command: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    lost: int = 0
    seconds: float = 0

    def of(self, command: str = "") -> list[float]:
        kinds = [command] if command else self.by_command
        return sorted(ms for kind in kinds for ms in self.by_command[kind])

    def median(self, command: str = "") -> float:
        return round(statistics.median(self.of(command)), 2)

    def p99(self) -> float:
        times = self.of()
        return round(times[int(len(times) * 0.99)], 2)

    def per_second(self) -> int:
        return round(len(self.of()) / self.seconds)


async def _play(table: Table, period: float, until: float, times: Times) -> None:
    due = time.perf_counter() + random.random() * period
    while due < until:
        sender, command = await table.next_command()
        # A command held up by the one before it is timed from when it was due, so stalls count.
        if (early := due - time.perf_counter()) > 0 or not period:
            await asyncio.sleep(max(early, 0))
            started = time.perf_counter()
        else:
            started = due
        try:
            arrived = await table.send(sender, command)
        except TimeoutError:
            times.lost += 1
            return
        times.by_command[command["do"]].append((arrived - started) * 1000)
        due = due + period if period else arrived


async def drive(tables: Sequence[Table], period: float, seconds: float, times: Times) -> None:
    """A command every `period` seconds at each table; with no period, flat out."""
    began = time.perf_counter()
    await asyncio.gather(*(_play(table, period, began + seconds, times) for table in tables))
    times.seconds += time.perf_counter() - began


async def interleave(
    sides: Sequence[Sequence[Table]], period: float, seconds: float, bouts: int
) -> list[Times]:
    """The sides take turns, after a bout each to warm up, so that the machine's moods hit all."""
    results = [Times() for _ in sides]
    for bout in range(bouts + 1):
        for tables, times in zip(sides, results, strict=True):
            await drive(tables, period, seconds, times if bout else Times())
    return results
