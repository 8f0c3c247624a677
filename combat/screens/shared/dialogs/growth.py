"""Awarding points, and spending them."""

from typing import Any, NamedTuple

from combat.rules.commands.campaign import CloseSession
from combat.rules.engine.fields import LONGEST_NAME, fold
from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.seen import AnySeen
from combat.rules.growth.awards import MOST_POINTS, Award, prices_of
from combat.rules.growth.offers import ATTRIBUTES, IN_A_FIGHT, Purse, Step
from combat.rules.growth.prices import PriceList
from combat.rules.growth.spending import Buy, Improve
from combat.screens.dialog import Builders, Dialog, Request
from combat.screens.fragment import Partial
from combat.screens.payload import Payload, arguments, command
from combat.screens.shared.approvals import Waiting, purchases
from combat.screens.shared.choices import Option


class AwardDialog(Dialog, kw_only=True):
    template = "table/dialogs/award.html"
    usual_points = ("0", "1", "2", "3", "4", "5")
    most_points = MOST_POINTS
    close_without = arguments(CloseSession, award=None)

    prices: PriceList
    heroes: tuple[Option, ...]
    closing: int | None  # the session that it closes
    more: Partial | None = None  # the game's own fields

    @property
    def prefix(self) -> str:
        """Of the fields' names."""
        return "award." if self.closing else ""

    @property
    def send(self) -> Payload:
        if self.closing:
            return command(CloseSession, award={"combatants": []})
        return command(Award, combatants=[])


class Offer(NamedTuple):
    step: Step
    now: str
    then: str
    why_not: str | None
    buy: Payload


class ImproveDialog(Dialog, kw_only=True):
    template = "table/dialogs/improve.html"
    is_live = True
    longest_name = LONGEST_NAME

    who: str
    purse: Purse
    waiting: list[Waiting]
    closed: str | None  # why nothing at all can be bought
    is_gm: bool
    gm_title: str

    @property
    def groups(self) -> dict[str, list[Offer]]:
        groups: dict[str, list[Offer]] = {ATTRIBUTES: []}
        word = self.purse.sheet.ruleset.ladder.word
        for step in self.purse.steps():
            buy = command(Improve, who=self.who, trait=step.trait, to=step.level)
            levels = word(step.level - 1), word(step.level)
            offer = Offer(step, *levels, self.closed or step.why_not, buy)
            groups.setdefault(step.field, []).append(offer)
        return groups

    @property
    def first_step(self) -> Step:
        return self.purse.first_step()

    @property
    def first_level(self) -> str:
        return self.purse.sheet.ruleset.ladder.word(self.first_step.level)

    @property
    def unlearnt(self) -> list[str]:
        known = set(map(fold, self.purse.sheet.listed_traits()))
        return [skill for skill in self.purse.sheet.ruleset.skills if fold(skill) not in known]

    @property
    def learn(self) -> Payload:
        return command(Improve, who=self.who, to=self.first_step.level)

    @property
    def extras(self) -> list[Option]:
        return [(one.key, f"{one.label} · {one.price}") for one in self.purse.prices.extras]

    @property
    def buy(self) -> Payload:
        return command(Buy, who=self.who)


def purse_of(seen: AnyPerception, one: AnySeen) -> Purse | None:
    """For whoever plays it, in a game that has points."""
    prices = seen.game.prices
    if prices and one.sheet and one.is_controlled and not seen.is_backstage:
        return Purse(prices, one.sheet, one.purchases)
    return None


def heroes_to_award(seen: AnyPerception) -> tuple[Option, ...]:
    everyone = seen.combatants.values() if seen.game.prices else ()
    return tuple((one.id, one.name) for one in everyone if one.is_hero and not one.is_dead)


def award_dialog(request: Request[Any]) -> AwardDialog:
    request.require_gm()
    seen = request.perception
    closing = seen.session if request.query.get("closing") else None
    return AwardDialog(prices=prices_of(seen.game), heroes=heroes_to_award(seen), closing=closing)


def improve_dialog(request: Request[Any]) -> ImproveDialog:
    seen = request.perception
    one = seen.find(request.controlled)
    return ImproveDialog(
        who=one.id,
        purse=Purse(prices_of(seen.game), one.sheet, one.purchases),
        waiting=purchases(seen, one),
        closed=IN_A_FIGHT if seen.is_fight else f"{one.name} is dead." if one.is_dead else None,
        is_gm=seen.viewer.is_gm,
        gm_title=seen.game.wording.gm,
    )


# A game that has a price list adds these to its own.
DIALOGS: Builders = {"award": award_dialog, "improve": improve_dialog}
