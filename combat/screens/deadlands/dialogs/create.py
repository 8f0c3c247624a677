"""Making a character by drawing cards."""

from combat.rules.deadlands.attacks.weapons import SHIPPED_WEAPONS
from combat.rules.deadlands.characters import creation
from combat.rules.deadlands.characters.sheet import ATTRIBUTES, Sheet
from combat.rules.deadlands.characters.skills import SKILL_GROUPS
from combat.rules.deadlands.perception.table import Perception
from combat.rules.deadlands.ruleset import LADDER, MEDIOCRE, SUPERB
from combat.screens.dialog import Dialog, Request
from combat.screens.field_limits import longest
from combat.screens.payload import command
from combat.screens.shared.cards import Card, SmallCards, small_cards


class Draw(Dialog):
    template = "deadlands/dialogs/draw.html"
    draw = command(creation.DrawCharacter)


class Create(Dialog):
    """The three steps after the draw. It opens with the best cards on the first attributes."""

    template = "deadlands/dialogs/create.html"
    create = command(creation.CreateCharacter, sheet={})
    draw_again = command(creation.DrawCharacter)
    skill_budget = creation.SKILL_BUDGET
    skill_groups = SKILL_GROUPS
    skill_levels = LADDER.between(MEDIOCRE, SUPERB)
    weapons = tuple(weapon.name for weapon in SHIPPED_WEAPONS)
    longest_name = longest(Sheet, "name")

    subject: str  # tells this draw from another
    attributes: tuple[tuple[str, Card], ...]
    discard: Card
    further: SmallCards
    has_mysterious_past: bool

    def worth(self, card: Card) -> str:
        return LADDER.word(creation.card_level(card.code))


def create(request: Request[Perception]) -> Dialog:
    if (draft := request.perception.draft) is None:
        return Draw()
    ranked = sorted(draft.cards, key=lambda code: (creation.card_level(code), code), reverse=True)
    discard = creation.discardable(ranked)[-1]
    kept = (Card(code) for code in ranked if code != discard)
    return Create(
        subject=" ".join((*draft.cards, *draft.further)),
        attributes=tuple(zip(ATTRIBUTES, kept, strict=True)),
        discard=Card(discard),
        further=small_cards(draft.further),
        has_mysterious_past=creation.has_mysterious_past(draft),
    )
