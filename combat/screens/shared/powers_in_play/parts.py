"""What a game with powers adds to its screens' `parts`."""

from typing import Any

from combat.screens.dialog import Builders, Dialog, Request
from combat.screens.shared.powers_in_play.form import asked_offer, power_form
from combat.screens.shared.powers_in_play.judging import judge_form
from combat.screens.shared.powers_in_play.panel import power_panel


def power_parts(*, attacks_end_turn: bool = False) -> Builders:
    def form(request: Request[Any]) -> Dialog | None:
        one, offer = asked_offer(request)
        if offer is None:
            return None
        return power_form(request.perception, one, offer, ends_turn=attacks_end_turn)

    return {"power": form, "power-panel": power_panel, "judge": judge_form}
