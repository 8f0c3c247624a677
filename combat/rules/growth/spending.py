"""Spending points, and the GM's answer where a purchase needs one."""

from dataclasses import replace

from combat.rules.commands.wounds import why_not_alive
from combat.rules.engine.approvals import Purchase
from combat.rules.engine.command import Command, OwnCommand
from combat.rules.engine.events import Event, Line
from combat.rules.engine.fields import Id, Name, OptionalName, fold
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.sheet import Sheet
from combat.rules.engine.state import Combatant
from combat.rules.fudge.ladder import Ladder
from combat.rules.growth.awards import prices_of
from combat.rules.growth.offers import IN_A_FIGHT, SKILLS, Purse
from combat.rules.growth.prices import Extra
from combat.rules.refusal import Malformed, Refusal, refuse_if
from combat.rules.words import counted, listed, quoted

MOST_WAITING = 10


class Improved(Event, kind="improved"):
    rule = "growth"
    memorable = True
    trait: str
    level: int
    price: int
    left: int
    point: str

    def line(self, ladder: Ladder) -> Line:
        gain = f"{ladder.word(self.level - 1)} → {ladder.word(self.level)}"
        cost = f"{counted(self.price, self.point)} spent, {self.left} left"
        return self.saying(f"improves {self.trait}", gain, "good", cost)


class Bought(Event, kind="bought"):
    rule = "growth"
    memorable = True
    label: str
    name: str
    price: int
    left: int
    point: str

    def line(self, ladder: Ladder) -> Line:
        cost = f"{counted(self.price, self.point)} spent, {self.left} left"
        return self.saying(f"gains a {self.label}", self.name, "good", cost)


class PurchaseAsked(Event, kind="purchase_asked"):
    says = "asks to buy {name}"
    rule = "growth"
    name: str


class PurchaseDropped(Event, kind="purchase_dropped"):
    rule = "growth"
    name: str
    declined: bool = False

    def line(self, ladder: Ladder) -> Line:
        verb = "may not buy" if self.declined else "no longer asks to buy"
        return self.saying(f"{verb} {self.name}", detail="The points are free again.")


def _purse(play: AnyPlay, who: str) -> Purse:
    one = play.combatants[who]
    refuse_if(IN_A_FIGHT if play.fight else why_not_alive(one))
    return Purse(prices_of(play.game), one.sheet, one.purchases)


def _keep(play: AnyPlay, who: str, sheet: Sheet, event: Event) -> None:
    one = play.combatants[who]
    play.put(play.game.upkeep.fit_to_sheet(replace(one, sheet=sheet), one.sheet))
    play.tell_of_sheet(event, one)


def _ask(play: AnyPlay, who: str, purchase: Purchase) -> None:
    one = play.combatants[who]
    if any(fold(other.name) == fold(purchase.name) for other in one.purchases):
        raise Refusal(f"{purchase.name} is waiting for approval already.", "name")
    if len(one.purchases) >= MOST_WAITING:
        raise Refusal(f"{one.name} has {MOST_WAITING} requests waiting already.")
    play.put(replace(one, purchases=(*one.purchases, purchase)))
    play.confide(PurchaseAsked(who=one.name, name=purchase.name), one)


class Improve(OwnCommand):
    """One level. A trait that is not on the sheet is a new skill."""

    do = "improve"
    trait: Name
    # For the pages: the level on the button, so that a second tap buys no second one,
    # and the list that a new trait joins.
    to: int | None = None
    among: str = SKILLS

    def run(self, play: AnyPlay) -> None:
        purse = _purse(play, self.who)
        sheet, prices = purse.sheet, purse.prices
        if self.among not in sheet.trait_lists:
            raise Malformed(f"A new trait goes among {listed(sheet.trait_lists, 'or')}.", "among")
        step = purse.step(self.trait, self.among)
        if self.to not in {None, step.level}:
            now = sheet.ruleset.ladder.word(step.level - 1)
            raise Refusal(f"{sheet.name} has {step.trait} at {now} now.", "trait")
        refuse_if(step.why_not, "trait")
        improved, price = purse.with_step(step), step.price or 0
        if step.needs_approval and not play.sender.is_gm:
            _ask(play, self.who, Purchase(name=step.trait, price=price, level=step.level))
            return
        event = Improved(
            who=sheet.name,
            trait=step.trait,
            level=step.level,
            price=price,
            left=prices.points_on(improved),
            point=prices.point,
        )
        _keep(play, self.who, improved, event)


class Buy(OwnCommand):
    """One of the price list's extras. From a player it is a request."""

    do = "buy"
    extra: Name
    name: Name

    def _extra(self, purse: Purse) -> Extra:
        extras = {extra.key: extra for extra in purse.prices.extras}
        if self.extra not in extras:
            cause = f"{quoted(self.extra)} is not sold. Use {listed(extras, 'or')}."
            raise Malformed(cause, "extra")
        return extras[self.extra]

    def run(self, play: AnyPlay) -> None:
        purse = _purse(play, self.who)
        extra = self._extra(purse)
        refuse_if(purse.why_not_pay(extra.price), "extra")
        sheet = purse.with_extra(extra, self.name)
        if not play.sender.is_gm:
            _ask(play, self.who, Purchase(name=self.name, price=extra.price, extra=extra.key))
            return
        event = Bought(
            who=sheet.name,
            label=extra.label,
            name=self.name,
            price=extra.price,
            left=purse.prices.points_on(sheet),
            point=purse.prices.point,
        )
        _keep(play, self.who, sheet, event)


def _take_request(play: AnyPlay, who: str, name: str) -> Purchase:
    one: Combatant = play.combatants[who]
    purchase = next((each for each in one.purchases if fold(each.name) == fold(name)), None)
    if purchase is None:
        raise Refusal(f"{one.name} is not asking for {quoted(name)}.", "name")
    play.put(replace(one, purchases=tuple(p for p in one.purchases if p is not purchase)))
    return purchase


class ApprovePurchase(Command):
    do = "approve_purchase"
    who: Id
    name: OptionalName

    def run(self, play: AnyPlay) -> None:
        purchase = _take_request(play, self.who, self.name)
        if purchase.extra:
            Buy.model_construct(who=self.who, extra=purchase.extra, name=purchase.name).run(play)
        else:
            Improve.model_construct(who=self.who, trait=purchase.name, to=purchase.level).run(play)


class CancelPurchase(OwnCommand):
    """The GM declines a request, or its player withdraws it."""

    do = "cancel_purchase"
    name: OptionalName

    def run(self, play: AnyPlay) -> None:
        name, one = _take_request(play, self.who, self.name).name, play.combatants[self.who]
        play.confide(PurchaseDropped(who=one.name, name=name, declined=play.sender.is_gm), one)


COMMANDS = (Improve, Buy, ApprovePurchase, CancelPurchase)
