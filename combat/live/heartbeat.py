"""The heartbeat: two queries for the whole process, after which each socket is told the version.

It also saves what pages have confirmed as seen, so that no command has to.
"""

import asyncio
import logging

from combat.live import observers, open_sockets, presence
from combat.live.database_thread import in_worker
from combat.table.errors import NotSaved
from combat.table.seats import absence
from combat.table.storage import store

EVERY = 10
logger = logging.getLogger(__name__)


class Pulse:
    def __init__(self) -> None:
        self._tables = open_sockets.by_table
        self._task: asyncio.Task[None] | None = None
        self._seen: absence.Seen = {}  # not saved yet

    def add(self, listener: open_sockets.Socket) -> None:
        self._tables.setdefault(listener.campaign, set()).add(listener)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())

    def count(self, campaign: str, seat: str) -> int:
        return sum(listener.seat == seat for listener in self._tables.get(campaign, ()))

    def discard(self, listener: open_sockets.Socket) -> None:
        listeners = self._tables.get(listener.campaign, set())
        listeners.discard(listener)
        if not listeners:
            self._tables.pop(listener.campaign, None)
        if not self._tables and self._task:
            self._task.cancel()
            self._task = None

    def confirm(self, campaign: str, seat: str, version: int) -> None:
        self._seen[campaign, seat] = max(version, self.seen_by(campaign, seat))

    def seen_by(self, campaign: str, seat: str) -> int:
        return self._seen.get((campaign, seat), 0)

    async def save_seen(self) -> None:
        if seen := dict(self._seen):
            await in_worker(lambda: absence.note_all_seen(seen))
            self._seen = dict(self._seen.items() - seen.items())

    async def _run(self) -> None:
        while True:
            await asyncio.sleep(EVERY)
            try:
                await self.beat()
            except NotSaved:
                pass  # logged already
            except Exception:
                logger.exception("The heartbeat failed")

    async def beat(self) -> None:
        campaigns = list(self._tables)
        versions = await in_worker(lambda: store.versions(campaigns))
        await observers.heartbeat(campaigns)
        # Each table in a task of its own, so that a silent Redis is waited for by all at once.
        async with asyncio.TaskGroup() as tables:
            for campaign in campaigns:
                tables.create_task(self._beat_table(campaign, versions.get(campaign)))
                await asyncio.sleep(0)  # lets commands through between tables
        await self.save_seen()

    async def _beat_table(self, campaign: str, version: int | None) -> None:
        listeners = list(self._tables.get(campaign, ()))
        here = await presence.update(campaign, [listener.device for listener in listeners])
        for listener in listeners:
            try:
                if listener in self._tables.get(campaign, ()):
                    await listener.beat(version, here)
            except Exception:
                logger.exception("A heartbeat failed")


pulse = Pulse()
