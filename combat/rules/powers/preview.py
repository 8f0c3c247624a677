"""What is shown before a power is used: whom it would catch, and its odds in words."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from combat.rules.engine.command import Preview
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.state import Combatant
from combat.rules.fudge.odds import Band, Odds
from combat.rules.fudge.track import DEAD, wound_label
from combat.rules.powers.aims import Aimed, caught_by
from combat.rules.powers.model import Power
from combat.rules.powers.odds import CaughtOdds, PowerOdds, power_odds, rider_odds
from combat.rules.powers.resolving import some_names
from combat.rules.words import listed


@dataclass(frozen=True)
class PowerPreview(Preview):
    caught: tuple[str, ...] = ()  # ids, of only those whom the sender sees


def seen_to_be_caught(play: AnyPlay, aimed: Aimed) -> list[Combatant]:
    return [one for one in caught_by(play, aimed) if play.sender.sees_place(one)]


def catch_in_words(aimed: Aimed, caught: list[Combatant]) -> str:
    if aimed.aim.shape in {"self", "one"}:
        return ""
    return f"It catches {some_names([one.name for one in caught]) or 'nobody in sight'}."


def shown_odds(play: AnyPlay, power: Power, aimed: Aimed) -> tuple[Odds, ...]:
    """The user's roll if it has a difficulty, and then one for each who may be caught."""
    if not play.setting.options.show_odds:
        return ()
    odds = power_odds(play.game, play, power, aimed, play.sender)
    each, roll = each_in_words(play, odds) if power.effects else (), power.roll
    if roll is None:
        return each
    trait, level = play.combatants[aimed.user].sheet.trait(roll.trait)
    title = f"{trait} {play.game.ruleset.ladder.word(level)} against"
    if roll.difficulty:
        return Odds(f"{title} {roll.difficulty}", odds.works), *each
    wins = [
        Odds(f"{title} {play.combatants[who].name}'s {roll.against}", one.reached, "to win")
        for who, one in odds.caught.items()
        if roll.against not in one.unknown and (len(odds.caught) == 1 or not each)
    ]
    return *wins, *each


def each_in_words(play: AnyPlay, odds: PowerOdds) -> tuple[Odds, ...]:
    meant = [in_words(play.combatants[who], one) for who, one in odds.caught.items()]
    others = [in_words(play.combatants[who], one) for who, one in odds.astray.items()]
    return *meant, *(replace(one, is_astray=True) for one in others if one.chance)


def _side_effects(odds: CaughtOdds) -> Iterator[Band]:
    for name, chance in odds.conditions.items():
        yield Band("condition", name, chance)
    for name, chance in odds.ended.items():
        yield Band("ended", f"No longer {name}", chance)
    for level, chance in odds.healed.items():
        yield Band("healed", f"{wound_label(level)} healed", chance)
    yield Band("pushed", "Pushed", odds.pushed)
    yield Band("raised", "Back up", odds.raised)
    yield Band("down", "Down", odds.down if odds.down != odds.wounds.get(DEAD) else Fraction())


def in_words(one: Combatant, odds: CaughtOdds, title: str = "") -> Odds:
    """Its headline is the chance of a wound, or else of anything at all."""
    also = tuple(band for band in _side_effects(odds) if band.chance)
    note = f"unless resisted with {listed(odds.unknown, 'or')}" if odds.unknown else ""
    shown = Odds(title or one.name, odds.affected, "to take effect", (), one.id, also, note)
    if not odds.wounds:
        return shown
    grade = one.sheet.ruleset.track.grade
    bands = (
        Band("miss", "Miss", 1 - odds.reached),
        Band("none", "No wound", odds.reached - odds.wounded),
        *(Band(key, wound_label(key), chance, grade(key)) for key, chance in odds.wounds.items()),
    )
    bands = tuple(band for band in bands if band.chance)
    return replace(shown, chance=odds.wounded, of="to wound", bands=bands)


def with_riders(
    play: AnyPlay, odds: Odds, attacker: Combatant, attack: str, target: Combatant, part: str = ""
) -> Odds:
    """An attack's odds, with what its riders would add. Its bands must say where wounds land."""
    hits = {None if b.key == "none" else b.key: b.chance for b in odds.bands if b.key != "miss"}
    also, unknown = list(odds.also), list[str]()
    for power, one, rider in rider_odds(
        play.game, play, attacker, attack, target, hits, play.sender, part
    ):
        name = power.name if one is target else f"{power.name} on {one.name}"
        things = [Band(level, wound_label(level), p) for level, p in rider.wounds.items()]
        things += (b for b in _side_effects(rider) if b.key not in {"down", "raised"})
        also += (b._replace(label=_labelled(name, b.label)) for b in things if b.chance)
        unknown += rider.unknown
    note = f"unless resisted with {listed(dict.fromkeys(unknown), 'or')}" if unknown else ""
    return replace(odds, also=tuple(also), note=note) if also else odds


def _labelled(power: str, thing: str) -> str:
    return thing if power == thing else f"{power}: {thing}"
