"""Under an attack's options: whether the blow is at full force, is pulled, or is a grab."""

from typing import get_args

from combat.rules.commands.pulled_blows import BlowKind
from combat.screens.fragment import Partial


class BlowField(Partial):
    template = "table/blow_field.html"
    kinds = tuple(zip(get_args(BlowKind), ("Full force", "Pull it", "Grab"), strict=True))
