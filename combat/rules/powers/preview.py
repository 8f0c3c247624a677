"""What is shown before a power is used: whom it would catch, and the odds of its roll."""

from dataclasses import dataclass

from combat.rules.engine.command import Preview
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.state import Combatant
from combat.rules.engine.viewer import Sight
from combat.rules.fudge.odds import Odds, chance_that, plus, regroup
from combat.rules.powers.aims import Aimed, caught_by
from combat.rules.powers.hooks import succeeds
from combat.rules.powers.model import PowerRoll
from combat.rules.powers.resolving import some_names


@dataclass(frozen=True)
class PowerPreview(Preview):
    caught: tuple[str, ...] = ()  # ids, of only those whom the sender sees


def seen_to_be_caught(play: AnyPlay, aimed: Aimed) -> list[Combatant]:
    return [one for one in caught_by(play, aimed) if play.sender.sees_place(one)]


def catch_in_words(aimed: Aimed, caught: list[Combatant]) -> str:
    if aimed.aim.shape in {"self", "one"}:
        return ""
    return f"It catches {some_names([one.name for one in caught]) or 'nobody in sight'}."


def roll_odds(
    play: AnyPlay, user: Combatant, roll: PowerRoll, caught: list[Combatant]
) -> tuple[Odds, ...]:
    """An opposed roll has odds against each one caught whose sheet the sender knows."""
    ladder, rules = play.game.ruleset.ladder, play.game.powers
    trait, level = user.sheet.trait(roll.trait)
    ours = rules.falls(play, user, trait, play.sender)
    title = f"{trait} {ladder.word(level)} against"
    if roll.difficulty:
        difficulty = ladder.level(roll.difficulty)
        chance = chance_that(ours, lambda fall: succeeds(fall, difficulty))
        return (Odds(f"{title} {roll.difficulty}", chance),)
    results = regroup({f: p for f, p in ours.items() if not f.bust}, lambda fall: fall.result)
    odds = []
    for one in [one for one in caught if play.sender.sight(one) >= Sight.SHEET]:
        theirs = regroup(rules.falls(play, one, roll.against, play.sender), lambda f: -f.result)
        chance = chance_that(plus(results, theirs), lambda lead: lead > 0)
        odds.append(Odds(f"{title} {one.name}'s {roll.against}", chance, "to win"))
    return tuple(odds)
