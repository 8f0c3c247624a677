"""Choosing whom to speak as, and the mark of it in the chat box."""

from typing import Any, NamedTuple

from combat.rules.engine.seen import AnySeen
from combat.rules.engine.voice import STRANGER
from combat.rules.refusal import Forbidden
from combat.screens.dialog import Dialog, Request
from combat.screens.fragment import Partial
from combat.screens.shared.face import Face, drawn_face, face_of


class Speaker(NamedTuple):
    id: str  # empty for someone who has no sheet
    name: str
    face: Face
    is_unseen: bool = False


class VoicesDialog(Dialog):
    template = "table/dialogs/voices.html"
    stranger = STRANGER
    you: str
    speakers: tuple[Speaker, ...]
    may_name_anyone: bool


class Speaking(Partial):
    template = "table/speaking.html"
    stranger = STRANGER
    speaker: Speaker


def _speaker(one: AnySeen) -> Speaker:
    return Speaker(one.id, one.name, face_of(one), one.is_unseen)


def voices_dialog(request: Request[Any]) -> VoicesDialog:
    """A GM's own characters come before the players'."""
    you = request.table.you
    if you.role == "spectator":
        raise Forbidden("Spectators can only watch.")
    own = (one for one in request.perception.combatants.values() if one.is_controlled)
    speakers = map(_speaker, sorted(own, key=lambda one: bool(one.seat)))
    return VoicesDialog(you.name, tuple(speakers), you.is_gm)


def speaking(request: Request[Any]) -> Speaking:
    seen = request.perception
    if name := request.query.get("voice", "").strip():
        request.require_gm()
        faces = seen.game.types.sheet.faces
        return Speaking(Speaker("", name, drawn_face(faces.key, faces.face_for(name))))
    return Speaking(_speaker(seen.find(request.controlled)))
