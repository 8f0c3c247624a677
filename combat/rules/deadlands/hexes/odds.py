"""The exact odds of a hex: its roll, the cards that the roll earns, and the hand that they make."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING

from combat.rules.deadlands.characters.sheet import Hex
from combat.rules.deadlands.hexes.effects import effects_for
from combat.rules.deadlands.hexes.poker import HANDS, POKER_CARDS
from combat.rules.deadlands.hexes.poker_odds import chance_of_hand
from combat.rules.deadlands.rolls import margin
from combat.rules.deadlands.state import State
from combat.rules.engine.viewer import GM, Viewer
from combat.rules.fudge.odds import Band, Fall, Odds, chance_that, tally
from combat.rules.playing_cards import DECK
from combat.rules.powers.aims import Aimed
from combat.rules.powers.odds import Arrival, PowerOdds, odds_of_ways

if TYPE_CHECKING:
    from combat.rules.engine.game import AnyGame

Falls = Mapping[Fall, Fraction]


def _draws(falls: Falls, difficulty: int) -> dict[int, Fraction]:
    """The chance of drawing each number of cards. A failure draws none, and is left out."""
    margins = ((margin(fall, difficulty), chance) for fall, chance in falls.items())
    return tally((min(POKER_CARDS + by, len(DECK)), p) for by, p in margins if by is not None)


@lru_cache(maxsize=4096)
def _chance_to_make(least: str, difficulty: int, *falls: tuple[Fall, Fraction]) -> Fraction:
    draws = _draws(dict(falls), difficulty).items()
    return sum((chance * chance_of_hand(least, cards) for cards, chance in draws), Fraction())


def hand_chances(falls: Falls, spell: Hex) -> dict[str, Fraction]:
    """For each hand that makes a difference to the hex, the chance that it is the best one met."""
    named = {spell.hand, *(effect.hand for effect in spell.effects)}
    hands = [hand for hand in HANDS[HANDS.index(spell.hand) :] if hand in named]
    met = [_chance_to_make(hand, spell.difficulty, *falls.items()) for hand in hands]
    bettered = [*met[1:], Fraction()]
    return {h: p - better for h, p, better in zip(hands, met, bettered, strict=True)}


def backlash_chance(falls: Falls, difficulty: int) -> Fraction:
    """A bust, or the Black Joker among the cards."""
    jokers = (p * Fraction(cards, len(DECK)) for cards, p in _draws(falls, difficulty).items())
    return sum(jokers, chance_that(falls, lambda fall: fall.bust))


def hex_odds(
    game: "AnyGame", state: State, spell: Hex, aimed: Aimed, viewer: Viewer = GM
) -> PowerOdds:
    """The caster rolls the hex as its sheet has it."""
    falls = game.powers.falls(state, state.combatants[aimed.user], spell.name, viewer)
    hands = hand_chances(falls, spell)
    arrivals = tally((Arrival(tuple(effects_for(spell.effects, h))), p) for h, p in hands.items())
    works = sum(hands.values(), Fraction())
    return odds_of_ways(game, state, aimed, works, {aimed: arrivals}, viewer, has_rolled=True)


def casting_in_words(title: str, falls: Falls, spell: Hex) -> Odds:
    """Each band but the last stops short of the next one's hand."""
    hands = hand_chances(falls, spell)
    drawn = sum(_draws(falls, spell.difficulty).values(), Fraction())
    works = sum(hands.values(), Fraction())
    bands = [Band("miss", "No cards", 1 - drawn), Band("none", "Not enough", drawn - works)]
    bands += (Band("_".join(h.lower().split()), h, chance) for h, chance in hands.items())
    if bands[-1].label != HANDS[-1]:
        bands[-1] = bands[-1]._replace(label=f"{bands[-1].label} or better")
    backlash = Band("backlash", "Backlash", backlash_chance(falls, spell.difficulty))
    return Odds(title, works, "to work", tuple(b for b in bands if b.chance), also=(backlash,))
