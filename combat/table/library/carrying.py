"""Carrying the bestiary and the library of powers along when a campaign's rules change."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from combat import models
from combat.rules.engine.documents import Document
from combat.rules.engine.fields import read
from combat.rules.house_rules.carrying import Carrier
from combat.rules.powers.model import Power
from combat.rules.refusal import Refusal

Kept = dict[str, dict[str, Document]]  # by shelf, and then by name
Carry = Callable[[Carrier, Document], Document]


def _beast(carrier: Carrier, written: Document) -> Document:
    return carrier.sheet(read(carrier.old, written)).model_dump(mode="json", exclude={"id"})


def _power(carrier: Carrier, written: Document) -> Document:
    return carrier.part(carrier.old.checker().power(read(Power, written))).model_dump(mode="json")


def _rows(campaign: str) -> Iterator[tuple[str, Any, str, Carry]]:
    for beast in models.Beast.objects.filter(campaign=campaign):
        yield "bestiary", beast, "sheet", _beast
    for power in models.LibraryPower.objects.filter(campaign=campaign):
        yield "powers", power, "power", _power


def _save(row: Any, field: str, document: Document) -> None:
    if document != getattr(row, field):
        setattr(row, field, document)
        row.save(update_fields=[field])


def carry_library(campaign: str, carrier: Carrier) -> Kept:
    """Returns, for undo, those that lose something on the way, as they were."""
    back, kept = carrier.backwards(), Kept()
    for shelf, row, field, carry in _rows(campaign):
        was = getattr(row, field)
        _save(row, field, now := carry(carrier, was))
        if carry(back, now) != was:
            kept.setdefault(shelf, {})[row.name] = was
    return kept


def carry_library_back(campaign: str, carrier: Carrier, kept: Kept) -> None:
    """Undo passes over saving, so some may have been saved since. Those keep their changes."""
    back = carrier.backwards()
    for shelf, row, field, carry in _rows(campaign):
        now, was = getattr(row, field), kept.get(shelf, {}).get(row.name)
        with suppress(Refusal, ValueError):  # what is kept may have come from a file
            if was and carry(carrier, was) == now:
                _save(row, field, was)
                continue
        _save(row, field, carry(back, now))
