"""What the editor can be opened on. Each kind says how its draft starts, is read and is saved."""

import json
from dataclasses import dataclass
from typing import Any, ClassVar

from django.http import QueryDict

from combat.rules.commands.editing import Edit
from combat.rules.commands.several import AddConditionToSeveral
from combat.rules.engine.fields import fold, read
from combat.rules.engine.sheet import Sheet
from combat.rules.powers.model import Power, PowerAim
from combat.rules.powers.power_words import describe_condition, describe_effects, describe_power
from combat.rules.powers.reading import read_condition, read_power
from combat.rules.powers.sheet_edits import can_ride, changing
from combat.rules.refusal import Malformed, Refusal
from combat.rules.words import quoted
from combat.screens.dialog import Request
from combat.screens.shared.pending_edits import edit_warning, sheet_to_edit
from combat.screens.shared.power_editor.blanks import Blank, Choice, Values
from combat.screens.shared.power_editor.dialog import CHOOSING
from combat.screens.shared.power_editor.sentences import Sentences
from combat.screens.shared.power_editor.values import aim_values, effect_values, power_values
from combat.table.commands.envelope import read_json
from combat.table.library.powers import SavePower, find_power
from combat.table.storage.snapshot import Seat, Table

Document = dict[str, Any]
SAVE, TO_LIBRARY = "save", "library"
_OPENED = "opened"  # the power or hex as it then was, against which others' changes are merged


@dataclass
class Subject:
    is_tried: ClassVar[bool] = True  # on a sheet, as it is written
    table: Table
    seat: Seat
    request: Request[Any]

    @property
    def query(self) -> QueryDict:
        return self.request.query

    @property
    def owner(self) -> Sheet | None:
        return None

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def buttons(self) -> list[tuple[str, str]]:
        return [(SAVE, "Save")]

    @property
    def warning(self) -> str:
        return ""

    @property
    def then(self) -> str:
        """The dialog to go to once it is saved."""
        return "close"

    def opening(self) -> Values:
        if like := self.query.get("like"):
            return power_values(find_power(self.table, self.seat, like).power)
        return {CHOOSING: "yes"}

    def ticks(self, values: Values) -> Blank | None:
        return None

    def write(self, sentences: Sentences) -> Document:
        return sentences.power()

    def checked(self, written: Document) -> Any:
        return read_power(self.table.game, written)

    def words(self, thing: Any) -> str:
        return describe_power(self.table.game, thing)

    def saving(self, thing: Any, values: Values) -> Document:
        """The command."""
        raise NotImplementedError


class OnSheet(Subject):
    @property
    def owner(self) -> Sheet:
        seen = self.request.perception
        sheet: Sheet = sheet_to_edit(seen, seen.find(self.request.controlled))
        return sheet

    @property
    def warning(self) -> str:
        seen = self.request.perception
        if self.request.who in seen.fighting and not self.seat.is_gm:
            gm = seen.game.wording.gm
            return f"During a fight only the {gm} can change this. Your draft is kept for later."
        return edit_warning(seen, seen.find(self.request.who))

    @property
    def then(self) -> str:
        return f"character?who={self.request.who}"

    def editing(self, was: Document | None, now: Document, field: str) -> Document:
        return {"do": Edit.do, "who": self.request.who, **changing(self.owner, was, now, field)}

    def opened(self, values: Values) -> Document | None:
        was = read_json(values[_OPENED]) if values.get(_OPENED) else None
        if was is not None and not isinstance(was.get("name"), str):
            raise Malformed("This draft cannot be read. Discard it.")
        return was


class SheetPower(OnSheet):
    @property
    def title(self) -> str:
        return f"{self.owner.name}'s power"

    @property
    def buttons(self) -> list[tuple[str, str]]:
        return [(SAVE, "Save"), *[(TO_LIBRARY, "Copy to the library")] * self.seat.is_gm]

    def opening(self) -> Values:
        if not (name := self.query.get("power")):
            values = {**super().opening()}
            if not can_ride(self.owner, values.get("with", "")):
                del values["with"]
            return values
        if (power := self.owner.power(name[:200])) is None:
            raise Refusal(f"{self.owner.name} has no power called {quoted(name)}.")
        return power_values(power) | {_OPENED: json.dumps(power.model_dump(mode="json"))}

    def saving(self, thing: Power, values: Values) -> Document:
        sheet, was, now = self.owner, self.opened(values), thing.model_dump(mode="json")
        if sheet.power(thing.name) and not (was and fold(was["name"]) == fold(thing.name)):
            raise Refusal(f"{sheet.name} already has {quoted(thing.name)}.", "name")
        if was and not can_ride(sheet, gone := str(was.get("with", ""))[:200]):
            # Its attack was renamed meanwhile, and the power on the sheet has followed.
            was["with"] = (sheet.power(was["name"]) or thing).rides_on
            was["when"] = was.get("when") if was["with"] else thing.when
            now["with"] = was["with"] if thing.rides_on == gone else thing.rides_on
        if not can_ride(sheet, now["with"]):
            raise Refusal(f"{sheet.name} has no attack called {quoted(thing.rides_on)}.", "with")
        return self.editing(was, now, "powers")


class HexEffects(OnSheet):
    @property
    def _field(self) -> str:
        return self.owner.vocabulary.hexes

    @property
    def _hex(self) -> Any:
        name = self.query.get("hex", "")[:200]
        for one in getattr(self.owner, self._field) if self._field else ():
            if fold(one.name) == fold(name):
                return one
        raise Refusal(f"{self.owner.name} has no hex called {quoted(name)}.")

    @property
    def title(self) -> str:
        return f"What {self._hex.name} does"

    def opening(self) -> Values:
        spell = self._hex
        values = aim_values(spell.aim or PowerAim()) | effect_values("effects", spell.effects)
        return values | {_OPENED: json.dumps(spell.model_dump(mode="json"))}

    def write(self, sentences: Sentences) -> Document:
        return sentences.hex()

    def checked(self, written: Document) -> Any:
        spell = self._hex
        # With no aim, a hex that the GM judges checks no lines of sight.
        if written["aim"] == {"shape": "one"} and not (spell.aim and written["effects"]):
            written = written | {"aim": None}
        return read(type(spell), spell.model_dump() | written)

    def words(self, thing: Any) -> str:
        return describe_effects(self.table.game, thing.aim, thing.effects)

    def saving(self, thing: Any, values: Values) -> Document:
        was = self.opened(values) or self._hex.model_dump(mode="json")
        now = was | thing.model_dump(mode="json", include={"aim", "effects"})
        return self.editing(was, now, self._field)


class LibraryPower(Subject):
    title = "A power for the library"
    then = "powers"

    @property
    def buttons(self) -> list[tuple[str, str]]:
        return [(SAVE, "Save to the library")]

    def opening(self) -> Values:
        if not (name := self.query.get("power")):
            return super().opening()
        kept = find_power(self.table, self.seat, name)
        return power_values(kept.power) | {"shared": "yes" if kept.is_shared else ""}

    def ticks(self, values: Values) -> Blank:
        shared = Choice("yes", "Players can see it and take it")
        return Blank("shared", "In the library", values.get("shared", ""), choices=(shared,))

    def saving(self, thing: Power, values: Values) -> Document:
        was, is_shared = self.query.get("power", ""), bool(values.get("shared"))
        return keeping(thing) | {"was": was, "shared": is_shared}


class OwnCondition(Subject):
    is_tried = False
    title = "A condition of your own"

    @property
    def buttons(self) -> list[tuple[str, str]]:
        return [(SAVE, "Give it")]

    def opening(self) -> Values:
        return {"modifier?": "yes"}

    def ticks(self, values: Values) -> Blank:
        cast = self.request.perception.combatants
        ticked = values["cast"].split() if "cast" in values else self.query.getlist("who")
        choices = tuple(Choice(one.id, one.name) for one in cast.values())
        return Blank("cast", "For", " ".join(who for who in ticked if who in cast), choices=choices)

    def write(self, sentences: Sentences) -> Document:
        return sentences.condition()

    def checked(self, written: Document) -> Any:
        return read_condition(self.table.game, written)

    def words(self, thing: Any) -> str:
        return f"{describe_condition(self.table.game, thing)}."

    def saving(self, thing: Any, values: Values) -> Document:
        cast = self.ticks(values).value.split()
        return {"do": AddConditionToSeveral.do, "cast": cast, **thing.model_dump(mode="json")}


def keeping(power: Power) -> Document:
    return {"do": SavePower.do, "power": power.model_dump(mode="json")}


def subject_of(table: Table, seat: Seat, request: Request[Any]) -> Subject:
    """From the query, which also says whether the seat may open it."""
    query = request.query
    if "condition" in query or not query.get("who"):
        request.require_gm()
        return (OwnCondition if "condition" in query else LibraryPower)(table, seat, request)
    _ = request.controlled
    return (HexEffects if "hex" in query else SheetPower)(table, seat, request)
