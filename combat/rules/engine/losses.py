"""Work in hand that one command would throw away, so that a page can warn of it first."""

from dataclasses import dataclass

Arguments = tuple[tuple[str, str | bool], ...]


@dataclass(frozen=True)
class Loss:
    words: str
    commands: tuple[str, ...]  # by name: those that lose it, if sent for whoever has the turn
    unless: tuple[Arguments, ...] = ()  # those with all of any one of these lose nothing
