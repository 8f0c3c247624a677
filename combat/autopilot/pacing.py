"""Keeping the autopilot's pace. A table has a task here only while it has something to play."""

import asyncio
import contextvars
from collections.abc import Awaitable, Callable
from contextlib import suppress

from combat.autopilot import orders, playing, sending
from combat.live.database_thread import in_worker
from combat.rules.refusal import Refusal
from combat.table.storage import store
from combat.table.storage.snapshot import Change, Table

BRISK = 0.4  # seconds, for a turn that the GM has just asked for
MOST_IN_A_ROW = 400  # with both sides on autopilot, a stalemate would go on for ever


class Pacer:
    """An observer of the tables that this process serves."""

    def __init__(self, publish: Callable[[Change], Awaitable[object]]) -> None:
        self._publish = publish
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._called: set[str] = set()

    def has_work(self, table: Table) -> bool:
        return playing.has_work(table)

    async def heartbeat(self, campaigns: list[str]) -> None:
        """Take up whatever another process was playing when it stopped."""
        for campaign in await in_worker(lambda: orders.with_orders(campaigns)):
            await self.wake(campaign)

    async def wake(self, campaign: str) -> None:
        self._called.add(campaign)
        if campaign not in self._tasks:
            # In a context of its own, or it would use the thread of a request that has ended.
            task = asyncio.create_task(self._run(campaign), context=contextvars.Context())
            self._tasks[campaign] = task

    async def _run(self, campaign: str) -> None:
        try:
            # The table is gone or the database away. The next heartbeat tries again.
            with suppress(Refusal):
                while campaign in self._called:
                    self._called.discard(campaign)
                    await self._play(campaign)
        finally:
            self._called.discard(campaign)
            del self._tasks[campaign]

    async def _play(self, campaign: str) -> None:
        sent = 0
        while playing.has_work(table := await in_worker(lambda: store.current(campaign))):
            pace = orders.orders_at(table).pace
            await asyncio.sleep(min(pace, BRISK) if orders.for_this_turn(table) else pace)
            if change := await self._step(table, is_weary=sent >= MOST_IN_A_ROW):
                sent += 1
                await self._publish(change)

    async def _step(self, seen: Table, *, is_weary: bool) -> Change | None:
        def step() -> Change | None:
            table = store.current(seen.id)
            if table.state != seen.state or not playing.has_work(table):
                return None  # someone else has played, and that deserves its own pause
            weary = f"It has sent {MOST_IN_A_ROW} commands with nobody else to wait for."
            return sending.halt(table, weary) if is_weary else sending.step(table)

        return await in_worker(step)
