"""The tick boxes for the hurt parts that a roll also uses."""

from combat.screens.fragment import Partial


class HurtParts(Partial):
    """Only a hurt part is worth ticking: the others change no roll. With none, it draws nothing."""

    template = "toys/hurt_parts.html"
    parts: tuple[str, ...]
