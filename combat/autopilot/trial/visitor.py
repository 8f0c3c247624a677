"""The seat of whoever opened a trial. Having one is what makes a campaign a trial."""

from dataclasses import dataclass

from combat import models
from combat.table.storage.snapshot import Table


@dataclass(frozen=True)
class Visitor:
    seat: str = ""


_NOBODY = Visitor()


def read(row: models.Campaign) -> Visitor:
    return Visitor(row.trial_seat)


def visitor_at(table: Table) -> str:
    """Empty, unless it is a trial."""
    return table.get_extra(_NOBODY).seat
