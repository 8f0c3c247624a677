"""The one page on which the GM sets the campaign's rules."""

from typing import NamedTuple

from combat.rules.engine.fields import LONGEST_NAME
from combat.rules.plain_fudge.perception.table import Perception
from combat.rules.plain_fudge.settings import model
from combat.rules.plain_fudge.settings.differences import TITLES
from combat.rules.plain_fudge.settings.model import Settings, WoundLevel
from combat.rules.plain_fudge.settings.set_rules import SetRules
from combat.rules.words import signed
from combat.screens.dialog import Builders, Dialog, Request
from combat.screens.field_limits import bounds
from combat.screens.payload import Payload, arguments, command
from combat.screens.shared.dialogs.rulesets import rulesets


class Rung(NamedTuple):
    level: int
    word: str  # blank where the ladder can grow


class HouseRules(Dialog):
    template = "fudge/house_rules.html"
    save = command(SetRules)
    titles = TITLES
    roles = model.ROLES
    longest_name, longest_word = LONGEST_NAME, model.LONGEST_WORD
    damage, boxes = bounds(WoundLevel, "damage"), bounds(WoundLevel, "boxes")
    penalties = tuple(
        (n, signed(n) if n else "None") for n in range(0, model.WORST_PENALTY - 1, -1)
    )
    new_wound = WoundLevel.model_construct(name="", damage=0)

    settings: Settings

    @property
    def baseline(self) -> Payload:
        shown = self.settings.model_dump(mode="json", exclude={"renamed", "renamed_wounds"})
        return arguments(SetRules, baseline=shown)

    @property
    def rungs(self) -> list[Rung]:
        """From the top."""
        words, lowest = self.settings.ladder, self.settings.lowest
        rungs = [Rung(*rung) for rung in enumerate(words, lowest)]
        if len(words) < model.MOST_RUNGS:
            rungs.append(Rung(lowest + len(words), ""))
            if lowest > model.LOWEST_RUNG:
                rungs.insert(0, Rung(lowest - 1, ""))
        return rungs[::-1]


def house_rules(request: Request[Perception]) -> HouseRules:
    request.require_gm()
    return HouseRules(request.perception.settings)


DIALOGS: Builders = {"rules": house_rules, "rulesets": rulesets}
