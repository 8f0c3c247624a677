"""Whom a page is for, as a column that SQLite and PostgreSQL search alike."""

from collections.abc import Iterable
from typing import Literal

EVERYONE = "*"
Audience = Literal["all"] | tuple[str, ...]


def packed(to: Literal["all"] | Iterable[str]) -> str:
    if to == "all":
        return EVERYONE
    return f" {seats} " if (seats := " ".join(sorted(set(to)))) else ""


def unpacked(column: str) -> Audience:
    return "all" if column == EVERYONE else tuple(column.split())


def includes(column: str, seat: str) -> bool:
    return column == EVERYONE or f" {seat} " in column


def joined(first: str, second: str) -> str:
    return EVERYONE if EVERYONE in (first, second) else packed(f"{first} {second}".split())


def covers(wider: str, narrower: str) -> bool:
    return joined(wider, narrower) == wider
