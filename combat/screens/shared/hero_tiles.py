"""Every way to get a character, for the join page and the table's dialog alike."""

from typing import Literal

from combat.rules.engine.perception import AnyPerception
from combat.rules.value import Value
from combat.screens.game_screens import Menus
from combat.screens.shared.face import Face, face_of, face_on


class HeroTile(Value):
    label: str
    about: str
    how: Literal["claim", "ready", "dialog"]
    which: str  # the waiting hero's id, the ready-made sheet's name, or the dialog's
    face: Face | None = None
    portrait: str = ""  # its slug, if the face is one


_PASTE = HeroTile("Paste a character", "One that you keep as text.", "dialog", "roster")


def hero_tiles(seen: AnyPerception, menus: Menus) -> tuple[HeroTile, ...]:
    heroes = [one for one in seen.combatants.values() if one.is_hero]
    taken = {one.name for one in heroes}
    waiting = (
        HeroTile(one.name, one.sheet.notes, "claim", one.id, face_of(one), one.portrait)
        for one in heroes
        if one.sheet and not one.seat and not one.is_dead
    )
    ready_made = (
        HeroTile(sheet.name, sheet.notes, "ready", sheet.name, face_on(sheet))
        for sheet in seen.game.ready_made
        if sheet.side == "heroes" and sheet.name not in taken
    )
    new = (HeroTile(way.label, way.about, "dialog", way.dialog) for way in menus.ways_to_create)
    return (*waiting, *ready_made, *new, _PASTE)
