"""Telling packages that build on the table when one is in use, so that they can do their work."""

from typing import Protocol

from asgiref.sync import async_to_sync

from combat.table.storage.snapshot import Table


class Observer(Protocol):
    def has_work(self, table: Table) -> bool:
        """Asked after every commit, so it must be quick and make no query."""

    async def wake(self, campaign: str) -> None: ...

    async def heartbeat(self, campaigns: list[str]) -> None:
        """With the campaigns that have a socket in this process."""


OBSERVERS: list[Observer] = []


async def notify(table: Table) -> None:
    """For a table that has just been committed or read."""
    for observer in OBSERVERS:
        if observer.has_work(table):
            await observer.wake(table.id)


def notify_from_thread(table: Table) -> None:
    if any(observer.has_work(table) for observer in OBSERVERS):
        async_to_sync(notify)(table)


async def heartbeat(campaigns: list[str]) -> None:
    for observer in OBSERVERS:
        await observer.heartbeat(campaigns)
