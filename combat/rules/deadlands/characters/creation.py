"""Making a character by drawing cards."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from combat.rules.commands.combatants import Arrived, bring_in
from combat.rules.deadlands.characters.sheet import ATTRIBUTES, Quirk, Sheet
from combat.rules.deadlands.characters.skills import SKILL_GROUPS, group_of
from combat.rules.deadlands.ruleset import FAIR, GOOD, GREAT, LADDER, MEDIOCRE, POOR, SUPERB
from combat.rules.deadlands.state import Draft, Play
from combat.rules.engine.command import Command, Preview
from combat.rules.engine.events import Event, Line
from combat.rules.engine.fields import Name, read
from combat.rules.fudge.ladder import Ladder
from combat.rules.playing_cards import JOKERS, Card, card_name, draw_from_fresh_deck
from combat.rules.refusal import Refusal
from combat.rules.words import counted, listed

CARDS_DRAWN = 6
SKILL_BUDGET = 25
MYSTERIOUS_PAST = "A mysterious past"
_BY_RANK = {
    "2": MEDIOCRE,
    **dict.fromkeys("345678", FAIR),
    **dict.fromkeys(("9", "10", "J"), GOOD),
    **dict.fromkeys("QK", GREAT),
    "A": SUPERB,
}


class DrewCharacter(Event, kind="deadlands.drew_character"):
    rule = "characters"
    again: bool = False

    def line(self, ladder: Ladder) -> Line:
        return self.saying(f"draws {'another ' * self.again}six cards for a new character")


def card_level(card: str) -> int:
    return SUPERB if card in JOKERS else _BY_RANK[card[:-1]] - (card[-1] in "DC")


def discardable(cards: Sequence[str]) -> list[str]:
    """Never a 2 or a Joker, unless there is nothing else."""
    return [card for card in cards if card not in JOKERS and card[:-1] != "2"] or list(cards)


def has_mysterious_past(draft: Draft) -> bool:
    return any(card in JOKERS for card in (*draft.cards, *draft.further))


def skill_cost(skills: Mapping[str, int]) -> int:
    """The first level bought makes a skill Mediocre."""
    return sum(max(0, level - POOR) for level in skills.values())


def highest_level(skill: str, primary: str, secondary: str) -> int:
    return {secondary: GOOD, primary: SUPERB}.get(group_of(skill) or "", FAIR)


class DrawCharacter(Command):
    """Drawing again is allowed, and the whole table sees it done."""

    do = "draw_character"
    gm_only = False

    def run(self, play: Play) -> None:
        seat, drafts = play.sender.seat, play.setting.drafts
        cards = draw_from_fresh_deck(play.chance, 2 * CARDS_DRAWN)
        draft = Draft(cards=cards[:CARDS_DRAWN], further=cards[CARDS_DRAWN:])
        play.setting = replace(play.setting, drafts={**drafts, seat: draft})
        play.tell(DrewCharacter(who=play.sender.name, again=seat in drafts))


class CreateCharacter(Command):
    """`attributes` gives each attribute its card; the one left over is the discard."""

    do = "create_character"
    gm_only = False
    attributes: dict[str, Card]
    primary: Name
    secondary: Name
    sheet: dict[str, Any]

    def _draft(self, play: Play) -> Draft:
        if play.sender.seat not in play.setting.drafts:
            raise Refusal("Draw six cards first.")
        return play.setting.drafts[play.sender.seat]

    def _attributes(self, draft: Draft) -> dict[str, int]:
        given = set(self.attributes.values())
        if set(self.attributes) != set(ATTRIBUTES) or len(given) != len(ATTRIBUTES):
            raise Refusal("Give each of the five attributes a card of its own.", "attributes")
        if not given <= set(draft.cards):
            raise Refusal("Those are not the cards that were drawn.", "attributes")
        (discard,) = set(draft.cards) - given
        if discard not in discardable(draft.cards):
            raise Refusal(f"The {card_name(discard)} cannot be discarded.", "attributes")
        return {attribute: card_level(card) for attribute, card in self.attributes.items()}

    def _check_skills(self, skills: Mapping[str, int]) -> None:
        if self.primary == self.secondary or {self.primary, self.secondary} - set(SKILL_GROUPS):
            raise Refusal(f"Pick two different groups of {listed(SKILL_GROUPS)}.", "secondary")
        for skill, level in skills.items():
            if level > (most := highest_level(skill, self.primary, self.secondary)):
                place = f"sheet.skills.{skill}"
                raise Refusal(f"With those groups, {skill} goes up to {LADDER.word(most)}.", place)
        if (over := skill_cost(skills) - SKILL_BUDGET) > 0:
            too_many = counted(over, "level")
            raise Refusal(f"That is {too_many} more than the {SKILL_BUDGET}.", "sheet.skills")

    def run(self, play: Play) -> None:
        draft = self._draft(play)
        written = self.sheet | {"attributes": self._attributes(draft), "side": "heroes"}
        sheet = read(Sheet, written, "sheet")
        self._check_skills(sheet.skills)
        written["skills"] = {skill: level for skill, level in sheet.skills.items() if level != POOR}
        if has_mysterious_past(draft):
            written["gifts"] = (*sheet.gifts, Quirk(name=MYSTERIOUS_PAST))
        seat = play.sender.seat
        one = bring_in(
            play, read(Sheet, written, "sheet"), seat=None if play.sender.is_gm else seat
        )
        drafts = {owner: other for owner, other in play.setting.drafts.items() if owner != seat}
        play.setting = replace(play.setting, drafts=drafts)
        play.tell(Arrived(who=one.name))

    def preview(self, play: Play) -> Preview:
        skills = read(Sheet, {"name": "?", "skills": self.sheet.get("skills", {})}, "sheet").skills
        self._check_skills(skills)
        left = counted(SKILL_BUDGET - skill_cost(skills), "level")
        self._attributes(self._draft(play))
        return Preview(note=f"{left} of {SKILL_BUDGET} left to spend on skills.")
