"""Work in hand that one command would throw away, so that a page can warn of it first."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Loss:
    words: str
    commands: tuple[str, ...]  # by name: those that lose it, if sent for whoever has the turn
    unless: tuple[tuple[str, str], ...] = ()  # the arguments of one that carries it on instead
