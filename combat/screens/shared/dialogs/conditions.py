"""The picker of conditions: the game's usual ones and the GM's own, for whoever is ticked."""

from typing import Any, NamedTuple

from combat.rules.commands.conditions import ForgetCondition
from combat.rules.commands.several import PickCondition, RemoveConditionFromSeveral
from combat.rules.engine.game import AnyGame
from combat.rules.powers.model import ConditionTerms
from combat.rules.powers.power_words import condition_terms
from combat.rules.words import HOUR, MINUTE
from combat.screens.dialog import Dialog, Request
from combat.screens.payload import Payload, arguments, command
from combat.screens.shared.choices import Option, ticked_first
from combat.screens.shared.condition_words import time_left

_LENGTHS = {
    "Its usual time": {},
    "This round": {"rounds": 1},
    "2 rounds": {"rounds": 2},
    "3 rounds": {"rounds": 3},
    "A minute": {"seconds": MINUTE},
    "An hour": {"seconds": HOUR},
}


class Offer(NamedTuple):
    name: str
    terms: str

    @property
    def pick(self) -> Payload:
        return arguments(PickCondition, name=self.name)

    @property
    def forget(self) -> Payload:
        return command(ForgetCondition, name=self.name)


class ConditionDialog(Dialog, kw_only=True):
    template = "table/dialogs/condition.html"
    is_live = True
    give = command(PickCondition)
    lengths = tuple((label, arguments(PickCondition, **time)) for label, time in _LENGTHS.items())
    combatants: tuple[Option, ...]
    ticked: tuple[str, ...]
    usual: tuple[Offer, ...]
    own: tuple[Offer, ...]
    present: tuple[str, ...]  # on any of the ticked

    def end(self, name: str) -> Payload:
        return command(RemoveConditionFromSeveral, cast=self.ticked, name=name)


def _offer(game: AnyGame, terms: ConditionTerms) -> Offer:
    words = (*condition_terms(game, terms), time_left(terms))
    return Offer(terms.name, " · ".join(filter(None, words)))


def condition_dialog(request: Request[Any]) -> ConditionDialog:
    request.require_gm()
    seen, game = request.perception, request.perception.game
    everyone, ticked = ticked_first(seen, request.query.getlist("who"))
    present = (one.name for who in ticked for one in seen.combatants[who].conditions)
    return ConditionDialog(
        combatants=everyone,
        ticked=ticked,
        usual=tuple(_offer(game, terms) for terms in game.conditions.usual),
        own=tuple(_offer(game, terms) for terms in reversed(seen.own_conditions)),
        present=tuple(dict.fromkeys(present)),
    )
