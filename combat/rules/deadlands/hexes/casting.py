"""Casting a hex: a roll, a private poker draw, and the cost in Wind."""

from dataclasses import replace
from typing import Literal

from combat.rules.deadlands.characters.sheet import Hex
from combat.rules.deadlands.health.blows import wind_marks
from combat.rules.deadlands.health.damage import lose_wind, marks_in_words
from combat.rules.deadlands.hexes.effects import effects_for
from combat.rules.deadlands.hexes.odds import casting_in_words, hex_odds
from combat.rules.deadlands.hexes.poker import POKER_CARDS, PokerHand, best_hand
from combat.rules.deadlands.initiative.complex_actions import (
    ComplexAction,
    spend_action,
    why_not_act_at_leisure,
    why_not_target,
)
from combat.rules.deadlands.initiative.intents import Intent
from combat.rules.deadlands.rolls import gather, margin, throw
from combat.rules.deadlands.state import Play
from combat.rules.engine.command import Preview
from combat.rules.engine.events import Event, Line, fared
from combat.rules.engine.fields import Id, Name
from combat.rules.engine.viewer import is_unseen
from combat.rules.fudge.ladder import Ladder
from combat.rules.fudge.odds import Odds
from combat.rules.playing_cards import BLACK_JOKER, Card, draw_from_fresh_deck
from combat.rules.powers.aims import Aimed, caught_by, caught_in_sight
from combat.rules.powers.commands import AimedCommand, why_not_awake
from combat.rules.powers.judging import leave_to_gm
from combat.rules.powers.landing import PowerEvent, landing_of
from combat.rules.powers.model import PowerAim
from combat.rules.powers.preview import (
    PowerPreview,
    catch_in_words,
    each_in_words,
    seen_to_be_caught,
)
from combat.rules.powers.resolving import afflict, some_names
from combat.rules.refusal import Refusal, refuse_if
from combat.rules.words import quoted


class HexCast(PowerEvent, kind="deadlands.hex_cast"):
    rule = "hexes"
    hex: str
    target: str = ""
    hand: PokerHand | None = None
    works: bool = False
    effect: str = ""
    cards: tuple[Card, ...] = ()

    def line(self, ladder: Ladder) -> Line:
        roll = self.rolls[0]
        outcome = f"{ladder.word(roll.result)}, {'a bust' if roll.bust else 'it fizzles'}"
        if self.hand:
            outcome = f"{self.hand}. {'It works' if self.works else 'Not enough'}"
        text = f"casts {self.hex}" + (f" at {self.target}" if self.target else "")
        return replace(self.saying(text, outcome, fared(self.works), self.effect), cards=self.cards)


class Backlash(Event, kind="deadlands.backlash"):
    rule = "hexes"
    tone = "bad"
    cause: Literal["bust", "black_joker"]

    def line(self, ladder: Ladder) -> Line:
        cause = "a bust" if self.cause == "bust" else "the Black Joker"
        return self.saying(f"suffers backlash, from {cause}. What happens is up to the Marshal")

    def retold(self, ladder: Ladder) -> str:
        return f"{self.who} suffers backlash"


class Cast(AimedCommand, ComplexAction):
    do = "cast"
    reveals = True
    hex: Name
    target: Id | None = None

    def _hex(self, play: Play) -> Hex:
        one = play.combatants[self.who]
        if known := one.sheet.hex(self.hex):
            return known
        raise Refusal(f"{one.name} knows no hex called {quoted(self.hex)}.", "hex")

    def check(self, play: Play) -> None:
        refuse_if(why_not_act_at_leisure(play, self.who))
        refuse_if(self.target and why_not_target(play, self.target), "target")
        refuse_if(why_not_awake(play.combatants[self.who]))
        self._aimed(play)

    def _aimed(self, play: Play, *, is_preview: bool = False) -> Aimed | None:
        """A hex that is only text is cast at whoever is named, wherever they are."""
        spell = self._hex(play)
        if spell.aim or spell.effects or self.at:
            aim, does_something = spell.aim or PowerAim(), bool(spell.effects)
            return self.take_aim(play, aim, needs_target=does_something, is_preview=is_preview)
        return None

    def _at_those_named(self) -> Aimed:
        named = self.aimed_at()
        return Aimed(self.who, PowerAim(shape="one" if named else "self"), named=named)

    def declared_at(self, play: Play) -> tuple[str, ...]:
        aimed = self._aimed(play)
        return tuple(one.id for one in caught_in_sight(play, aimed)) if aimed else self.aimed_at()

    def intent(self) -> Intent:
        return "cast"

    def resolve(self, play: Play) -> None:
        spend_action(play, self.who)
        one, spell = play.combatants[self.who], self._hex(play)
        aimed, at = self._aimed(play), [play.combatants[who] for who in self.declared_at(play)]
        roll = throw(play, gather(play, one, spell.name), spell.difficulty)
        by = margin(roll, spell.difficulty)
        cards = () if by is None else draw_from_fresh_deck(play.chance, POKER_CARDS + by)
        hand = best_hand(cards) if cards else None
        works = hand is not None and hand.beats_or_is(spell.hand)
        public = HexCast(
            who=one.name,
            rolls=(roll,),
            hex=spell.name,
            target=some_names([target.name for target in at if not is_unseen(target)]),
            hand=hand,
            works=works,
            effect=spell.effect if works else "",
            landing=landing_of(play, aimed or self._at_those_named(), works=works),
        )
        play.confide(public.model_copy(update={"cards": cards}), one, cover=public)
        if roll.bust or BLACK_JOKER in cards:
            play.confide(Backlash(who=one.name, cause="bust" if roll.bust else "black_joker"))
        if aimed and hand and works:
            afflict(play, spell.name, aimed, effects_for(spell.effects, hand.name))
        if works and not spell.effects:
            caught = caught_by(play, aimed) if aimed else at
            leave_to_gm(play, self.who, spell.name, spell.effect, caught)
        lose_wind(play, self.who, spell.wind)

    def preview(self, play: Play) -> Preview:
        spell = self._hex(play)
        cost = marks_in_words(wind_marks(play.combatants[self.who], spell.wind)) or "no Wind"
        note = f"{spell.effect} Hand needed: {spell.hand} or better. It costs {cost}.".strip()
        ids = self.aimed_at()
        if aimed := self._aimed(play, is_preview=True):
            caught = seen_to_be_caught(play, aimed)
            note = f"{catch_in_words(aimed, caught)} {note}".strip()
            ids = tuple(one.id for one in caught)
        return PowerPreview(self._odds(play, spell, aimed), f"Cast {spell.name}", note, caught=ids)

    def _odds(self, play: Play, spell: Hex, aimed: Aimed | None) -> tuple[Odds, ...]:
        if not play.setting.options.show_odds:
            return ()
        pool = gather(play, play.combatants[self.who], spell.name)
        casting = casting_in_words(pool.title(spell.difficulty), pool.falls(), spell)
        if not (aimed and spell.effects):
            return (casting,)
        return casting, *each_in_words(play, hex_odds(play.game, play, spell, aimed, play.sender))
