"""Choosing a drawn face, or uploading a portrait."""

from typing import Any, NamedTuple

from combat.rules.commands.faces import SetFace
from combat.rules.engine.faces import FaceSet, kind_of, varied
from combat.rules.engine.seen import AnySeen
from combat.screens.dialog import Builders, Dialog, Request
from combat.screens.payload import Payload, arguments, command
from combat.screens.shared.face import Face, drawn_face, face_of

_ALIKE = 10


class Choice(NamedTuple):
    label: str
    face: Face
    choose: Payload


class FaceDialog(Dialog):
    template = "table/dialogs/face.html"
    one: AnySeen
    faces: FaceSet
    has_group: bool
    page: int  # each has other faces

    @property
    def face(self) -> Face:
        return face_of(self.one)

    @property
    def set_face(self) -> Payload:
        return command(SetFace, who=self.one.id)

    @property
    def alike(self) -> list[Choice]:
        kind = kind_of(self.one.face)
        return [self._choice(kind, f"Another {kind}, {n + 1}") for n in range(_ALIKE)]

    @property
    def others(self) -> list[Choice]:
        kinds = (kind for kind in self.faces.kinds if kind != kind_of(self.one.face))
        return [self._choice(kind, kind.capitalize()) for kind in kinds]

    def _choice(self, kind: str, label: str) -> Choice:
        code = varied(kind, f"{self.one.id} {self.page} {label}")
        return Choice(label, drawn_face(self.faces.key, code), arguments(SetFace, face=code))


def _face(request: Request[Any]) -> FaceDialog:
    seen = request.perception
    one = seen.find(request.controlled)
    members = sum(other.group == one.group for other in seen.controlled) if one.group else 0
    page = request.query.get("page", "")[:6]
    faces = seen.game.types.sheet.faces
    return FaceDialog(one, faces, members > 1, int(page) if page.isdecimal() else 0)


DIALOGS: Builders = {"face": _face}
