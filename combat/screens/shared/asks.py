"""The rolls that the GM has asked for."""

from fractions import Fraction

from combat.rules.commands.ask_tally import who_passed
from combat.rules.commands.checks import CancelAsk, Check
from combat.rules.commands.failure import named
from combat.rules.engine.ask import Ask
from combat.rules.engine.perception import AnyPerception
from combat.rules.powers.power_words import describe_effect
from combat.rules.tracks.stepping import track_named
from combat.rules.value import Value
from combat.rules.words import listed
from combat.screens.fragment import Partial
from combat.screens.payload import Payload, command
from combat.screens.shared.resistance import resistance_rolls


class AskedRoll(Partial):
    """As its player sees it."""

    template = "table/asked_roll.html"
    who: str
    name: str
    trait: str
    difficulty: str
    chance: Fraction | None
    failure: str  # what it brings, in full
    brings: str  # the same, only named
    moves: str  # a track that the seat knows of, and on what

    @property
    def roll(self) -> Payload:
        return command(
            Check, asked=True, who=self.who, trait=self.trait, difficulty=self.difficulty
        )

    @property
    def cancel(self) -> Payload:
        return command(CancelAsk, who=self.who, trait=self.trait)


class Call(Value):
    """Those who have yet to make the same roll, and how the others did."""

    rolls: tuple[AskedRoll, ...]
    so_far: str


class AskedRolls(Partial):
    """The GM's list of them all."""

    template = "table/asked_rolls.html"
    calls: tuple[Call, ...]


def asked_rolls(seen: AnyPerception) -> tuple[Partial, ...]:
    asks = [ask for ask in seen.asks if seen.combatants[ask.who].is_controlled]
    if asks and seen.viewer.is_gm:
        return *resistance_rolls(seen), AskedRolls(_calls(seen, asks))
    return *resistance_rolls(seen), *(_roll(seen, ask) for ask in asks)


def _calls(seen: AnyPerception, asks: list[Ask]) -> tuple[Call, ...]:
    alike: dict[tuple[str, str, str, str], list[AskedRoll]] = {}
    for ask in asks:
        here = [answer for answer in ask.answers if answer.who in seen.combatants]
        so_far = who_passed(
            (seen.combatants[answer.who].name for answer in here if answer.passed),
            (seen.combatants[answer.who].name for answer in here if not answer.passed),
        )
        roll = _roll(seen, ask)
        alike.setdefault((so_far, roll.trait, roll.difficulty, roll.brings), []).append(roll)
    return tuple(Call(tuple(rolls), so_far) for (so_far, *_), rolls in alike.items())


def _roll(seen: AnyPerception, ask: Ask) -> AskedRoll:
    difficulty = seen.game.ruleset.ladder.word(ask.difficulty)
    terms = {"who": ask.who, "trait": ask.trait, "difficulty": difficulty}
    odds = seen.preview({"do": Check.do, "asked": True, **terms}).odds
    chance = odds[0].chance if odds else None
    name = seen.combatants[ask.who].name
    failure = listed(describe_effect(seen.game, effect) for effect in ask.failure)
    brings = listed(map(named, ask.failure))
    track = track_named(seen.tracks, ask.track)
    moves = f"A {track.moves_on} moves {track.name}." if track and not track.is_done else ""
    return AskedRoll(ask.who, name, ask.trait, difficulty, chance, failure, brings, moves)
