"""The tick boxes for the hurt parts that a roll also uses."""

from dataclasses import dataclass

from combat.screens.fragment import Partial


@dataclass(frozen=True)
class HurtParts(Partial):
    """Only a hurt part is worth ticking: the others change no roll. With none, it draws nothing."""

    template = "toys/hurt_parts.html"
    parts: tuple[str, ...]
