"""Shelving a ruleset file's bestiary and powers, and taking them off again for an undo."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from combat import models
from combat.rules.engine.documents import Document
from combat.rules.engine.events import Event, Line, Told
from combat.rules.engine.fields import fold
from combat.rules.engine.sheet import Sheet
from combat.rules.engine.viewer import GM
from combat.rules.fudge.ladder import Ladder
from combat.rules.powers.model import Power
from combat.rules.refusal import Refusal
from combat.rules.words import counted
from combat.table.library.limits import MOST_BEASTS, MOST_LIBRARY_POWERS
from combat.table.library.portraits import keep_portrait

Digests = dict[str, dict[str, str]]  # by shelf, and then by name


class Stocked(Event, kind="stocked"):
    sheets: int = 0
    powers: int = 0

    def line(self, ladder: Ladder) -> Line:
        kinds = (self.sheets, "sheet"), (self.powers, "power")
        brought = " and ".join(counted(count, kind) for count, kind in kinds if count) or "nothing"
        return self.saying(f"takes {brought} from a ruleset file")


@dataclass(frozen=True)
class Stock:
    sheets: Sequence[Sheet]
    powers: Sequence[tuple[Power, bool]]  # each with whether players can take it
    portraits: Mapping[str, bytes]  # by what the sheets call them

    @property
    def names(self) -> list[str]:
        return [*(sheet.name for sheet in self.sheets), *(one.name for one, _ in self.powers)]

    def new_to(self, campaign: str) -> "Stock":
        """The campaign's own are never replaced. It refuses if the rest would not fit."""
        beasts, library = (
            list(kind.objects.filter(campaign=campaign).values_list("name", flat=True))
            for kind in (models.Beast, models.LibraryPower)
        )
        has_sheet, has_power = set(beasts), set(map(fold, library))
        sheets = [sheet for sheet in self.sheets if sheet.name not in has_sheet]
        powers = [one for one in self.powers if fold(one[0].name) not in has_power]
        for shelf, things, over in (
            ("bestiary", "sheet", len(beasts) + len(sheets) - MOST_BEASTS),
            ("library", "power", len(library) + len(powers) - MOST_LIBRARY_POWERS),
        ):
            if over > 0:
                cause = f"the {shelf} would have {counted(over, things)} too many"
                raise Refusal(f"Nothing was imported: {cause}. Forget some first.", "file")
        return replace(self, sheets=sheets, powers=powers)


def news(campaign: str, stock: Stock, who: str) -> Told | None:
    """For the GMs alone."""
    new = stock.new_to(campaign)
    event = Stocked(who=who, sheets=len(new.sheets), powers=len(new.powers))
    return Told(event, ()) if new.names else None


def _digest(document: Document) -> str:
    return hashlib.sha256(json.dumps(document, sort_keys=True).encode()).hexdigest()[:20]


def shelve(campaign: str, stock: Stock) -> Digests:
    """Call it inside a transaction. Returns what `unshelve` needs."""
    new, shelved = stock.new_to(campaign), Digests()
    for sheet in new.sheets:
        written = sheet.model_dump(mode="json", exclude={"id"})
        if sheet.portrait:
            written["portrait"] = keep_portrait(campaign, GM, stock.portraits[sheet.portrait])
        models.Beast.objects.create(campaign_id=campaign, name=sheet.name, sheet=written)
        shelved.setdefault("bestiary", {})[sheet.name] = _digest(written)
    for power, is_shared in new.powers:
        written = power.model_dump(mode="json")
        models.LibraryPower.objects.create(
            campaign_id=campaign, name=power.name, power=written, is_shared=is_shared
        )
        shelved.setdefault("powers", {})[power.name] = _digest(written)
    return shelved


def unshelve(campaign: str, shelved: Digests) -> None:
    """Any that has been changed since stays, since undo passes over saving one."""
    shelves = (("bestiary", models.Beast, "sheet"), ("powers", models.LibraryPower, "power"))
    for shelf, kind, field in shelves:
        if digests := shelved.get(shelf):
            rows = kind.objects.filter(campaign=campaign)
            kept = rows.values_list("name", field)
            same = [name for name, written in kept if digests.get(name) == _digest(written)]
            rows.filter(name__in=same).delete()
