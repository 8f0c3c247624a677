"""The sockets that are open in this process, and what they tell of who needs a push."""

from typing import Protocol

from django.conf import settings


class Socket(Protocol):
    campaign: str
    seat: str
    device: str
    here: frozenset[str]  # the seats connected to any process, as it last heard

    async def beat(self, version: int | None, here: frozenset[str]) -> None: ...


by_table: dict[str, set[Socket]] = {}


def connected_seats(campaign: str) -> frozenset[str] | None:
    """None if it cannot be known without asking Redis. A seat that is missed catches up."""
    sockets = by_table.get(campaign, set())
    seats = frozenset(socket.seat for socket in sockets)
    if not settings.REDIS_URL:
        return seats
    return seats.union(*(socket.here for socket in sockets)) if sockets else None
