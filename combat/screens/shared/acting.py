"""What the action bar has for a seat that may take the turn, in any game."""

import json

from combat.rules.engine.losses import Loss
from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.seen import AnySeen
from combat.screens.fragment import Partial
from combat.screens.shared.face import Face, face_of


class Acting(Partial):
    """The face, and the places for a refusal, a warning and a move that awaits its press."""

    template = "table/acting.html"
    face: Face
    loss: str  # JSON for static/js/action_bar/warnings.js, if there is anything to lose


def acting(seen: AnyPerception, one: AnySeen) -> Acting:
    loss = seen.loss
    return Acting(face_of(one), _packed(loss) if loss else "")


def _packed(loss: Loss) -> str:
    unless = [dict(arguments) for arguments in loss.unless]
    return json.dumps({"words": loss.words, "commands": loss.commands, "unless": unless})
