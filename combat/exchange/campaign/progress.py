"""How far an import has come, for the page that waits for it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")

# Each stage, with its words and the percentages between which it runs.
_STAGES = {
    "waiting": ("Waiting for another import", 0, 0),
    "reading": ("Reading the file", 0, 5),
    "scenes": ("Checking the scenes", 5, 10),
    "entries": ("Checking the log", 10, 35),
    "undos": ("Checking each undo", 35, 70),
    "pictures": ("Checking the pictures", 70, 75),
    "tables": ("Setting the table", 75, 80),
    "log": ("Saving the log", 80, 100),
}


class Progress:
    def __init__(self) -> None:
        self.reach("waiting")

    def reach(self, stage: str, share: float = 0) -> None:
        self.doing, start, end = _STAGES[stage]
        self.percent = int(start + (end - start) * share)

    def through(self, stage: str, items: Sequence[Item]) -> Iterator[Item]:
        for done, item in enumerate(items):
            self.reach(stage, done / len(items))
            yield item


_under_way: dict[str, Progress] = {}  # in this process, by the ticket that the page made up


@contextmanager
def tracked(ticket: str) -> Iterator[Progress]:
    _under_way[ticket] = progress = Progress()
    try:
        yield progress
    finally:
        _under_way.pop(ticket, None)


def of(ticket: str) -> Progress | None:
    return _under_way.get(ticket)
