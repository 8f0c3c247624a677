"""A player's own characters."""

from dataclasses import dataclass
from typing import Any

from combat.rules.engine.perception import AnyPerception
from combat.screens.fragment import Fragment, Partial
from combat.screens.game_screens import CastExtras
from combat.screens.shared.face import Face, face_of
from combat.screens.shared.wounds import WoundsBlock, wounds_block


@dataclass(frozen=True)
class OwnPanel(Fragment):
    template = "table/own_panel.html"
    who: str
    name: str
    face: Face
    wounds: WoundsBlock
    foot: Partial | None


def own_panels(seen: AnyPerception, extras: CastExtras[Any, Any]) -> list[OwnPanel]:
    return [
        OwnPanel(
            f"own-{one.id}", one.id, one.name, face_of(one), wounds_block(seen, one, extras), extras.own_foot(one)
        )
        for one in (() if seen.viewer.is_gm else seen.controlled)
    ]
