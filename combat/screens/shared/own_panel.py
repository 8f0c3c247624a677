"""A player's own characters, under the prompt."""

from dataclasses import dataclass
from typing import Any

from combat.rules.engine.perception import AnyPerception
from combat.screens.fragment import Fragment, Partial
from combat.screens.game_screens import CastExtras
from combat.screens.shared.wounds import WoundsBlock, wounds_block


@dataclass(frozen=True)
class OwnPanel(Fragment):
    template = "table/own_panel.html"
    who: str
    name: str
    wounds: WoundsBlock
    foot: Partial | None


def own_panels(seen: AnyPerception, extras: CastExtras[Any, Any]) -> list[OwnPanel]:
    return [
        OwnPanel(
            f"own-{one.id}", one.id, one.name, wounds_block(seen, one, extras), extras.own_foot(one)
        )
        for one in (() if seen.viewer.is_gm else seen.controlled)
    ]
