"""A player's own characters."""

from typing import Any

from combat.rules.engine.perception import AnyPerception
from combat.screens.fragment import Fragment, Partial
from combat.screens.game_screens import CastExtras
from combat.screens.shared.face import Face, face_of
from combat.screens.shared.wounds import WoundsBlock, wounds_block


class OwnPanel(Fragment):
    template = "table/own_panel.html"
    who: str
    name: str
    face: Face
    wounds: WoundsBlock
    foot: Partial | None


class WaitingElsewhere(Partial):
    template = "table/waiting_elsewhere.html"
    names: tuple[str, ...]
    gm_title: str


def own_panels(seen: AnyPerception, extras: CastExtras[Any, Any]) -> list[OwnPanel]:
    return [
        OwnPanel(
            f"own-{one.id}",
            one.id,
            one.name,
            face_of(one),
            wounds_block(seen, one, extras),
            extras.own_foot(one),
        )
        for one in (() if seen.viewer.is_gm else seen.controlled)
    ]


def waiting_elsewhere(seen: AnyPerception) -> WaitingElsewhere | None:
    """For a player with nobody to play in this scene, but somebody in another."""
    is_idle = seen.viewer.role == "player" and all(one.is_dead for one in seen.controlled)
    return WaitingElsewhere(seen.absent, seen.game.wording.gm) if is_idle and seen.absent else None
