"""One combatant, as far as a seat's sight of it goes."""

from typing import Any, Generic, TypeVar

from combat.rules.engine.faces import SHADOW, SIZES
from combat.rules.engine.sheet import Sheet
from combat.rules.engine.state import Combatant
from combat.rules.engine.viewer import Sight, is_out_of_sight, is_unseen
from combat.rules.fudge.track import Track
from combat.rules.powers.modifiers import conditions_of, seen_conditions
from combat.rules.powers.waiting import roll_wanted

SheetType = TypeVar("SheetType", bound=Sheet)


class Seen(Generic[SheetType]):
    """Built up from what may be known, so what is secret is None. A game adds its own facts.

    It follows from the combatant alone. What follows from the fight is in the `Perception`.
    """

    # With 30 attributes or more, Python would give each one a dictionary of 1.6 kB.
    __slots__ = (
        "__weakref__", "all_conditions", "at", "conditions", "face", "face_set", "fights_on",
        "gave_up", "group", "held_by", "hidden", "id", "is_controlled", "is_in_sight", "is_unseen",
        "knocked_out", "last_seen", "mysterious", "name", "pending_edit", "portrait",
        "private_notes", "purchases", "recent_rolls", "resisting", "seat", "sheet", "side", "size",
        "status", "travels", "uses", "worst_wound", "wounds",
    )  # fmt: skip

    def __init__(self, one: Combatant, sight: Sight, track: Track) -> None:
        self.id, self.name, self.side, self.group = one.id, one.name, one.sheet.side, one.group
        self.status, self.conditions = one.status, seen_conditions(one, sight)
        self.is_in_sight = not is_out_of_sight(one)  # of the heroes
        self.is_unseen = is_unseen(one)  # players know nothing of it
        self.at = one.at if self.is_in_sight or sight >= Sight.EVERYTHING else None
        self.last_seen = one.last_seen
        self.gave_up = one.gave_up
        self.knocked_out = one.knocked_out and one.status == "down"
        self.held_by = one.grip.by if one.grip else None  # the seat may not know of that one
        self.worst_wound = track.worst(one.wounds)

        # A face could tell which ready-made a mysterious foe is. Its size is there for all to see.
        knows_face = sight >= Sight.DEFENCES
        self.face_set = one.sheet.faces.key
        self.face = one.sheet.face if knows_face else SHADOW
        self.portrait = one.sheet.portrait if knows_face else ""
        self.size = SIZES[one.sheet.size]  # as a multiple of the game's token size

        knows_sheet = sight >= Sight.SHEET
        sheet: Any = one.sheet.public if knows_sheet else None
        self.sheet: SheetType | None = sheet
        self.seat = one.seat if knows_sheet else None
        self.wounds = one.wounds if knows_sheet else None
        self.fights_on = one.fights_on if knows_sheet else None
        # With those that are always on.
        self.all_conditions = conditions_of(one) if knows_sheet else self.conditions

        self.is_controlled = sight >= Sight.EVERYTHING
        self.private_notes = one.sheet.private_notes if self.is_controlled else None
        powers = one.sheet.powers
        self.uses = {p.name: one.uses_left(p) for p in powers} if self.is_controlled else None
        self.purchases = one.purchases if self.is_controlled else ()
        self.recent_rolls = one.recent_rolls if self.is_controlled else ()
        self.pending_edit = one.pending_edit if self.is_controlled else None
        wanted = self.is_controlled and roll_wanted(one, one.sheet.ruleset.ladder)
        self.resisting = (one.put_off[0], wanted) if wanted else None
        self.travels = one.travels if self.is_controlled else None
        self.hidden = one.hidden if self.is_controlled else None
        self.mysterious = one.mysterious if self.is_controlled else None

    @property
    def is_up(self) -> bool:
        return self.status == "up"

    @property
    def is_dead(self) -> bool:
        return self.status == "dead"

    @property
    def is_hero(self) -> bool:
        return self.side == "heroes"

    @property
    def is_foe(self) -> bool:
        return self.side == "foes"


AnySeen = Seen[Any]
SeenType = TypeVar("SeenType", bound=AnySeen)
