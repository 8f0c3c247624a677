"""Who is at the table: adding and removing combatants."""

from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count, groupby
from typing import Annotated, Any

from pydantic import Field

from combat.rules.engine.command import Command, Preview, require_gm
from combat.rules.engine.events import Event, Line
from combat.rules.engine.fields import Id, OptionalName, read
from combat.rules.engine.ids import new_ids
from combat.rules.engine.numbering import renumber_hidden
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.scene import Point
from combat.rules.engine.sheet import Sheet
from combat.rules.engine.state import Combatant
from combat.rules.engine.viewer import is_unseen
from combat.rules.fudge.ladder import Ladder
from combat.rules.refusal import Malformed, Refusal
from combat.rules.scenes.looking import fogged_floor, marked_on_arrival
from combat.rules.scenes.mat import laid_mat, on_mat
from combat.rules.scenes.placement import find_places, with_places
from combat.rules.words import listed, quoted

MOST_COMBATANTS = 200
MOST_CHARACTERS_A_PLAYER = 12
MOST_NAMED = 6
ONLY_FOES_HIDE = "Only foes and bystanders can be hidden or mysterious."
Arrival = tuple[Sheet, Mapping[str, Any]]


class Arrived(Event, kind="arrived"):
    count: int = 1  # of the same name
    others: tuple[str, ...] = ()
    unseen: bool = False  # so that the GM knows that players do not read it

    def line(self, ladder: Ladder) -> Line:
        names = [self.who if self.count == 1 else f"{self.count} × {self.who}", *self.others]
        if len(names) > MOST_NAMED:
            names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} others"]
        verb = "arrive" if self.others or self.count > 1 else "arrives"
        return Line(listed(names), f"{verb} unseen" if self.unseen else verb)


class Left(Event, kind="left"):
    says = "leaves the table"


def require_room_for_another(play: AnyPlay) -> None:
    if play.sender.is_gm:
        return
    if sum(map(play.sender.controls, play.combatants.values())) >= MOST_CHARACTERS_A_PLAYER:
        raise Refusal(f"One player can have at most {MOST_CHARACTERS_A_PLAYER} characters.")


def bring_in(play: AnyPlay, sheet: Sheet, **marks: Any) -> Combatant:
    """Seat one combatant, in the fight if there is one."""
    return bring_all_in(play, [(sheet, marks)])[0]


def bring_all_in(
    play: AnyPlay, arrivals: Iterable[Arrival], near: Point | None = None
) -> list[Combatant]:
    """Each comes with its marks: seat, group, hidden and mysterious."""
    arrivals = list(arrivals)
    if len(play.combatants) + len(arrivals) > MOST_COMBATANTS:
        raise Refusal(f"A scene holds at most {MOST_COMBATANTS} combatants. Remove some first.")
    arrivals = _stood_in_fog(play, arrivals, near)
    sheets, added = _with_free_ids(play, [sheet for sheet, _ in arrivals]), []
    all_marks = [marks for _, marks in arrivals]
    nameless = (
        (sheet.name, _arrives_unseen(marks))
        for sheet, marks in zip(sheets, all_marks, strict=True)
        if sheet.id is None
    )
    ids = iter(new_ids(play, nameless, reserved=filter(None, (sheet.id for sheet in sheets))))
    last = max((one.joined for one in play.combatants.values()), default=0)
    for joined, (sheet, marks) in enumerate(zip(sheets, all_marks, strict=True), last + 1):
        require_room_for_another(play)
        who = sheet.id or next(ids)
        fresh = play.game.types.combatant(id=who, sheet=sheet, joined=joined, **marks)
        added.append(play.put(play.game.upkeep.fit_to_sheet(fresh, None)).id)
        enter_fight(play, who)
    find_places(play, added, near)
    return [play.combatants[who] for who in added]


def _stood_in_fog(play: AnyPlay, arrivals: list[Arrival], near: Point | None) -> list[Arrival]:
    """With where each will stand and whether it is seen there, on which its name and id depend."""
    if not fogged_floor(play) or all("sighting" in marks for _, marks in arrivals):
        return arrivals
    kind = play.game.types.combatant
    drafts = [kind(id="", sheet=sheet, joined=0, **marks) for sheet, marks in arrivals]
    stood = marked_on_arrival(play, with_places(play, drafts, near))
    return [
        (sheet, {**marks, "at": one.at, "sighting": "never" if is_unseen(one) else "now"})
        for (sheet, marks), one in zip(arrivals, stood, strict=True)
    ]


def _arrives_unseen(marks: Mapping[str, Any]) -> bool:
    return bool(marks.get("hidden")) or marks.get("sighting") == "never"


def _with_free_ids(play: AnyPlay, sheets: list[Sheet]) -> list[Sheet]:
    taken = {*play.combatants, *play.offstage.whereabouts(one.id for one in sheets if one.id)}
    free = []
    for sheet in sheets:
        if sheet.id not in taken:
            taken.update(filter(None, [sheet.id]))
            free.append(sheet)
        elif (
            play.sender.sight(here)
            if (here := play.combatants.get(sheet.id))
            else play.sender.is_gm
        ):
            raise Refusal(f"The id {quoted(sheet.id)} is taken.", "sheet.id")
        else:  # a refusal would let a player try ids for a hidden foe without anyone knowing
            free.append(read(type(sheet), sheet.model_dump() | {"id": None}))
    return free


def enter_fight(play: AnyPlay, who: str) -> None:
    """A bystander joins only when the GM says so."""
    if play.fight and not play.combatants[who].is_bystander:
        play.fight.members += (who,)


def leave_fight(play: AnyPlay, gone: Container[str]) -> None:
    if play.fight:
        play.fight.members = tuple(who for who in play.fight.members if who not in gone)
        play.fight.surprised = tuple(who for who in play.fight.surprised if who not in gone)


def require_player(play: AnyPlay, seat: str | None) -> None:
    if seat and (seat not in play.seats or play.seats[seat].role != "player"):
        raise Refusal("No player has that seat.", "seat")


def misspellings(play: AnyPlay, written: Mapping[str, Any]) -> Preview:
    """A form may be half filled in, so whatever cannot be read yet is left out."""
    sheet: Sheet = play.game.types.sheet(name="?")
    for field in play.game.types.sheet.model_fields:
        with suppress(KeyError, Malformed):
            sheet = sheet.edited({field: written[field]})
    return Preview(note=" ".join(sheet.misspellings(play.game.ruleset.skills)))


class Add(Command):
    do = "add"
    plays = "anywhere"
    gm_only = False
    sheet: dict[str, Any] | None = None
    ready_made: OptionalName = ""
    count: Annotated[int, Field(ge=1, le=50)] = 1
    seat: Id | None = None
    group: OptionalName = ""
    grouped: bool = False  # as a group named after the sheet
    hidden: bool = False
    mysterious: bool = False
    scene: Id | None = None
    at: Point | None = None

    def authorise(self, play: AnyPlay) -> None:
        if self.at:
            require_gm(play, "say where someone arrives", "at")
        if self.group or self.grouped or self.hidden or self.mysterious or self.count > 1:
            require_gm(play, "add groups or hidden foes")
        if self.seat not in {None, play.sender.seat}:
            require_gm(play, "give a character to another player", "seat")

    def run(self, play: AnyPlay) -> None:
        sheet = self.written_sheet(play)
        if sheet.side != "heroes":
            require_gm(play, f"add {sheet.side}", "sheet.side")
        elif self.hidden or self.mysterious:
            raise Refusal(ONLY_FOES_HIDE, "hidden")
        seat = self.seat if play.sender.is_gm else play.sender.seat
        require_player(play, self.seat)
        group = self.group or (sheet.name if self.grouped and self.count > 1 else "")
        marks = {"seat": seat, "group": group, "hidden": self.hidden, "mysterious": self.mysterious}
        at = self.at and on_mat(laid_mat(play), self.at, "at")
        arrivals: list[Arrival] = [(sheet, {**marks, "at": at})]
        arrivals += [(sheet, marks)] * (self.count - 1)
        stood = [marks for _, marks in _stood_in_fog(play, arrivals, at)]
        stood.sort(key=_arrives_unseen)
        sheets = self._numbered(play, sheet, [*map(_arrives_unseen, stood)])
        added = bring_all_in(play, zip(sheets, stood, strict=True), at)
        for unseen, alike in groupby(added, is_unseen):
            first, *rest = alike
            who = sheet.name if rest else first.name
            play.tell(Arrived(who=who, count=1 + len(rest), unseen=unseen), first)
        renumber_hidden(play)

    def preview(self, play: AnyPlay) -> Preview:
        return Preview() if self.ready_made else misspellings(play, self.sheet or {})

    def written_sheet(self, play: AnyPlay) -> Sheet:
        written = self.sheet or {}
        if self.ready_made:
            shipped = {sheet.name: sheet for sheet in play.game.ready_made}
            if self.ready_made not in shipped:
                raise Refusal(f"There is no ready-made {quoted(self.ready_made)}.", "ready_made")
            written = shipped[self.ready_made].model_dump() | written
        elif self.sheet is None:
            raise Malformed("Adding someone needs a sheet.", "sheet")
        return read(play.game.types.sheet, written, "sheet")

    def _numbered(self, play: AnyPlay, sheet: Sheet, unseen: list[bool]) -> list[Sheet]:
        """Bandit 1, Bandit 2 and so on, carrying on from the bandits that players can see."""
        stem, written = sheet.name[:55], sheet.model_dump() | {"id": None}
        sheets: list[Sheet] = []
        for are_unseen, alike in groupby(unseen):
            names = {o.name for o in play.combatants.values() if are_unseen or not is_unseen(o)}
            names.update(one.name for one in sheets)
            is_repeat = not sheet.id and {stem, f"{stem} 1"} & names
            if self.count == 1 and not is_repeat:
                return [sheet]
            numbered = (f"{stem} {n}" for n in count(1 + (stem in names)))
            free = (name for name in numbered if name not in names)
            sheets += [read(type(sheet), written | {"name": next(free)}) for _ in alike]
        return sheets


def take_off_the_table(play: AnyPlay, some: Iterable[str]) -> dict[str, Combatant]:
    gone = {who: play.combatants.pop(who) for who in some}
    if any(ask.who in gone for ask in play.setting.asks):
        asks = tuple(ask for ask in play.setting.asks if ask.who not in gone)
        play.setting = replace(play.setting, asks=asks)
    if (chase := play.setting.chase) and any(runner.who in gone for runner in chase.runners):
        play.setting = replace(play.setting, chase=None)
    leave_fight(play, gone)
    return gone


def send_away(play: AnyPlay, who: str) -> None:
    play.tell(Left(who=play.combatants[who].name), play.combatants[who])
    take_off_the_table(play, [who])


class Remove(Command):
    do = "remove"
    plays = "anywhere"
    who: Id

    def run(self, play: AnyPlay) -> None:
        send_away(play, self.who)


def fallen_foes(combatants: Iterable[Combatant]) -> list[str]:
    return [one.id for one in combatants if one.is_foe and not one.is_up]


class ClearFallen(Command):
    do = "clear_fallen"
    plays = "anywhere"
    standing: bool = False  # and the foes who are left

    def run(self, play: AnyPlay) -> None:
        foes = [one.id for one in play.combatants.values() if one.is_foe]
        fallen = foes if self.standing else fallen_foes(play.combatants.values())
        if not fallen:
            raise Refusal("No foe has fallen.")
        for who in fallen:
            send_away(play, who)
