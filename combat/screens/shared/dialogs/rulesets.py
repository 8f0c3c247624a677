"""Saving a ruleset file, and opening one or a starting set."""

from combat.rules.engine.perception import AnyPerception
from combat.rules.house_rules.starting_sets import StartingSet
from combat.screens.dialog import Dialog, Request
from combat.table.library.limits import RULESET_MEGABYTES


class Rulesets(Dialog):
    template = "exchange/rulesets.html"
    most_megabytes = RULESET_MEGABYTES

    starting_sets: tuple[StartingSet, ...]


def rulesets(request: Request[AnyPerception]) -> Rulesets | None:
    request.require_gm()
    house_rules = request.perception.game.house_rules
    return Rulesets(house_rules.starting_sets) if house_rules else None


class RulesetPreview(Dialog, kw_only=True):
    template = "exchange/ruleset_preview.html"

    name: str
    starting_set: str | None  # its key, unless this is of a file
    changes: tuple[str, ...]
    losses: tuple[str, ...]
    sheets: int
    powers: int
    namesakes: tuple[str, ...]  # of the campaign's own, and so left out
