"""What a sheet could buy, at what price, and why it cannot."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from combat.rules.engine.approvals import Purchase
from combat.rules.engine.fields import fold, read
from combat.rules.engine.sheet import Sheet
from combat.rules.fudge.ladder import POOR
from combat.rules.growth.prices import Extra, PriceList
from combat.rules.refusal import Refusal

ATTRIBUTES, SKILLS = "attributes", "skills"
IN_A_FIGHT = "Nothing is bought during a fight."


class Step(NamedTuple):
    """One level more in a trait."""

    trait: str
    field: str  # the sheet's list that has it, or will
    level: int  # the one reached
    price: int | None
    needs_approval: bool
    why_not: str | None


def _names(sheet: Sheet, field: str) -> list[str]:
    return [row if isinstance(row, str) else row.name for row in getattr(sheet, field)]


class Purse(NamedTuple):
    """A sheet's points, less those that are set aside for what the GM has yet to approve."""

    prices: PriceList
    sheet: Sheet
    waiting: Sequence[Purchase]

    @property
    def set_aside(self) -> int:
        return sum(purchase.price for purchase in self.waiting)

    @property
    def free(self) -> int:
        return max(0, self.prices.points_on(self.sheet) - self.set_aside)

    def why_not_pay(self, price: int) -> str | None:
        if price <= self.free:
            return None
        aside = f", with {self.set_aside} set aside" if self.set_aside else ""
        cost = self.prices.in_words(price)
        return f"That costs {cost}, and {self.sheet.name} has {self.free} to spend{aside}."

    def steps(self) -> Iterator[Step]:
        """One for each trait on the sheet."""
        for field in (ATTRIBUTES, *self.sheet.trait_lists):
            for name in _names(self.sheet, field):
                yield self._step(name, field, self.sheet.level(name) + 1)

    def first_step(self, name: str = "", field: str = SKILLS) -> Step:
        """Whatever is not on the sheet starts from Poor."""
        return self._step(name, field, POOR + 1)

    def step(self, trait: str, field_if_new: str = SKILLS) -> Step:
        if listed := next((one for one in self.steps() if fold(one.trait) == fold(trait)), None):
            return listed
        if (name := self.sheet.trait(trait)[0]) in self.sheet.listed_traits():
            raise Refusal(f"{name} follows from other traits, so it cannot be bought.", "trait")
        usual = (skill for skill in self.sheet.ruleset.skills if fold(skill) == fold(trait))
        return self.first_step(next(usual, trait), field_if_new)

    def _step(self, name: str, field: str, level: int) -> Step:
        sold = self.prices.attributes if field == ATTRIBUTES else self.prices.skills
        word, price = self.sheet.ruleset.ladder.word, sold.get(level)
        why_not: str | None
        if price is None and level > max(sold):
            why_not = f"Nothing is bought past {word(max(sold))}."
        elif price is None:
            why_not = f"There is no price for reaching {word(level)}: it takes an edit."
        elif any(not one.extra and fold(one.name) == fold(name) for one in self.waiting):
            why_not = f"{name} is waiting for approval already."
        else:
            why_not = self.why_not_pay(price)
        return Step(name, field, level, price, level in self.prices.approved_levels, why_not)

    def _paid(self, price: int, field: str, rows: object) -> Sheet:
        left = self.prices.points_on(self.sheet) - price
        document = self.sheet.model_dump(mode="json") | {self.prices.field: left, field: rows}
        return read(type(self.sheet), document)

    def with_step(self, step: Step) -> Sheet:
        rows = self.sheet.shown[step.field]
        if isinstance(rows, dict):
            return self._paid(step.price or 0, step.field, rows | {step.trait: step.level})
        named = {row["name"]: row for row in rows}
        named[step.trait] = named.get(step.trait, {"name": step.trait}) | {"level": step.level}
        return self._paid(step.price or 0, step.field, list(named.values()))

    def with_extra(self, extra: Extra, name: str) -> Sheet:
        rows = [*self.sheet.shown[extra.field], extra.row(name)]
        sheet = self._paid(extra.price, extra.field, rows)
        *had, added = map(fold, _names(sheet, extra.field))
        if added in had:
            raise Refusal(f"{sheet.name} has {name} already.", "name")
        return sheet
