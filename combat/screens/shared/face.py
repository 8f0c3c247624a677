"""A character's face: its portrait if it has one, or else its drawing."""

from functools import lru_cache

from django.urls import reverse

from combat.rules.engine.seen import AnySeen
from combat.rules.engine.sheet import Sheet
from combat.rules.engine.voice import Voice
from combat.screens.fragment import Partial
from combat.screens.templating import table_url


class Face(Partial):
    """A round picture, `--face-size` wide. It has no text, so put the name beside it."""

    template = "table/face.html"
    url: str  # of a square picture


def face_of(one: AnySeen) -> Face:
    return _face(one.face_set, one.face, one.portrait)


def face_on(sheet: Sheet) -> Face:
    """For a sheet that is not at the table, such as a ready-made or one in the bestiary."""
    return _face(sheet.faces.key, sheet.face, sheet.portrait)


def face_beside(face_set: str, voice: Voice) -> Face:
    return _face(face_set, voice.face, voice.portrait)


def _face(face_set: str, code: str, portrait: str) -> Face:
    return Face(table_url("portrait", portrait)) if portrait else drawn_face(face_set, code)


@lru_cache(maxsize=4096)
def drawn_face(face_set: str, code: str) -> Face:
    return Face(reverse("face", args=(face_set, code)))
