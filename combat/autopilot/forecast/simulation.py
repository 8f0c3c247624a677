"""How a fight is likely to go: the autopilot plays it out many times, with seeded dice."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from combat.autopilot.forecast.report import Report
from combat.autopilot.strategies.games import reactions, strategy_for
from combat.autopilot.strategies.strategy import Move
from combat.rules.chance import Chance, Luck
from combat.rules.commands.launch import Launch
from combat.rules.engine import runner
from combat.rules.engine.command import Command
from combat.rules.engine.game import AnyGame
from combat.rules.engine.play import AnyState, Play
from combat.rules.engine.sides import sides_standing
from combat.rules.engine.state import State
from combat.rules.engine.viewer import FORECASTER
from combat.rules.fudge.worth import Memo
from combat.rules.powers.modifiers import is_stunned
from combat.rules.refusal import Refusal
from combat.rules.scenes.cover import has_fog, is_worked_out
from combat.rules.tactics.unused import unused_powers

MOST_ROUNDS = 50  # then it is a stalemate
Result = Literal["heroes", "foes", "stalemate"]
_Z_95 = 1.96
_IDLE = {"end_turn", "hold"}
_ANSWERS = {"deal", "keep", "pass"}  # which change nothing on the floor
_IDLE_TURNS = 2  # the first may be the end of a turn in which something was done
_parsed: Memo[Command] = Memo()  # the same few moves come up in every fight


class Stuck(Exception):
    """A fault in a game's autopilot: both sides stand, and it has nothing to send."""


@dataclass(frozen=True)
class Ending:
    result: Result
    rounds: int
    fell: frozenset[str]  # the heroes who were down or dead at any point
    state: AnyState
    is_standoff: bool = False  # a stalemate in which nobody could get at anyone


def _send(game: AnyGame, state: AnyState, move: Move, chance: Chance) -> AnyState:
    key = game.key, *move.items()
    try:
        command = _parsed.get(key) or _parsed.keep(key, runner.parse(game, move))
    except TypeError:  # it holds a list
        command = runner.parse(game, move)
    return runner.perform(game, state, command, FORECASTER, chance).state


def under_way(game: AnyGame, state: AnyState) -> AnyState:
    """The fight that is on, or else a new one among everyone at the table."""
    strategy_for(game)
    if state.fight is None and state.combatants:
        state = _send(game, state, {"do": "start"}, Luck(0))
    if missing := [side for side in ("heroes", "foes") if side not in sides_standing(state)]:
        raise Refusal(f"A forecast needs two sides, and no {' or '.join(missing)} are standing.")
    return state


def launched(game: AnyGame, table: AnyState, scene: str) -> AnyState:
    """A new fight in a scene, against the heroes as they are now, whatever fight is on."""
    if table.fight:
        table = _send(game, table, {"do": "end_fight"}, Luck(0))
    state = _send(game, table, {"do": Launch.do, "scene": scene}, Luck(0))
    return State(state.setting, state.combatants, state.fight)


def _is_standoff(state: AnyState, move: Move, idle: Counter[str]) -> bool:
    """`idle` counts the turns that each has passed up since anyone last did anything."""
    if move["do"] not in _IDLE:
        if move["do"] not in _ANSWERS:
            idle.clear()
        return False
    idle[move["who"]] += 1
    return all(idle[one.id] >= _IDLE_TURNS for one in state.fighters() if one.is_up)


def _after_stuns(game: AnyGame, state: AnyState, chance: Chance) -> AnyState | None:
    """With nobody to act, let more rounds go by. None if no stun will ever end."""
    if not all(is_stunned(one) for one in state.fighters() if one.is_up):
        raise Stuck(f"Nobody is to act in round {state.fight and state.fight.round}.")
    play = Play(game, state, FORECASTER, chance, {})
    game.turns.settle(play)
    if play.fight == state.fight:
        return None
    return State(play.setting, play.combatants, play.fight, play.offstage)


def play_out(
    game: AnyGame,
    state: AnyState,
    chance: Chance,
    choose: Callable[[AnyState, str], Move] | None = None,
) -> Ending:
    """One fight to its end, through the same commands as at a table."""
    strategy = strategy_for(game)
    choose = choose or strategy.choose
    heroes = [one.id for one in state.fighters() if one.is_hero]
    foes = [one.id for one in state.fighters() if one.is_foe]
    first = latest = state.fight.round if state.fight else 1
    fell: set[str] = set()
    result: Result = "stalemate"
    has_barriers, idle = is_worked_out(state), Counter[str]()
    while fight := state.fight:
        if move := next(iter(reactions(game, state).values()), None):  # it may save them a fall
            state = _send(game, state, move, chance)
            continue
        fallen = [who for who in heroes if state.combatants[who].status != "up"]
        fell.update(fallen)
        if len(fallen) == len(heroes):
            result = "foes"
            break
        if "up" not in [state.combatants[who].status for who in foes]:
            result = "heroes"
            break
        if fight.round >= first + MOST_ROUNDS:
            break
        latest, waiting = fight.round, strategy.waiting_for(state)
        move = choose(state, waiting[0]) if waiting else strategy.chore(state)
        if move is None:
            if (later := _after_stuns(game, state, chance)) is None:
                break
            state = later
            continue
        if has_barriers and _is_standoff(state, move, idle):
            return Ending(result, latest - first + 1, frozenset(fell), state, is_standoff=True)
        state = _send(game, state, move, chance)
    return Ending(result, latest - first + 1, frozenset(fell), state)


def interval(count: int, out_of: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest at none and at all."""
    spread = _Z_95 * math.sqrt(count * (out_of - count) / out_of + _Z_95**2 / 4)
    middle, whole = count + _Z_95**2 / 2, out_of + _Z_95**2
    return max(0, (middle - spread) / whole), min(1, (middle + spread) / whole)


class Tally:
    """The fights so far."""

    def __init__(self, game: AnyGame, state: AnyState) -> None:
        strategy = strategy_for(game)
        unused = unused_powers(strategy.tactics(game), state.fighters()) if strategy.tactics else []
        self._ignores = [*unused, *strategy.ignores]
        if has_fog(state):
            self._ignores.append("exploring: the heroes know the floor, though not who is on it")
        self._heroes = [o for o in state.fighters() if o.is_hero and o.status != "dead"]
        self.fights = self._standoffs = 0
        self._results: Counter[str] = Counter()
        self._rounds: Counter[int] = Counter()
        self._fell: Counter[str] = Counter()
        self._died: Counter[str] = Counter()

    def add(self, ending: Ending) -> None:
        self.fights += 1
        self._results[ending.result] += 1
        self._standoffs += ending.is_standoff
        if ending.result != "stalemate":
            self._rounds[ending.rounds] += 1
        self._fell.update(ending.fell)
        self._died.update(w for w in ending.fell if ending.state.combatants[w].status == "dead")

    def report(self) -> Report:
        fights, lengths = self.fights, sorted(self._rounds.elements())
        return {
            "fights": fights,
            "heroes": self._results["heroes"] / fights,
            "foes": self._results["foes"] / fights,
            "stalemate": self._results["stalemate"] / fights,
            "standoff": self._standoffs / fights,
            "interval": [round(end, 4) for end in interval(self._results["heroes"], fights)],
            "rounds": {str(n): self._rounds[n] / fights for n in sorted(self._rounds)},
            "median_rounds": lengths[len(lengths) // 2] if lengths else None,
            "most_rounds": MOST_ROUNDS,
            "risks": {
                one.id: {
                    "name": one.name,
                    "down": self._fell[one.id] / fights,
                    "dead": self._died[one.id] / fights,
                }
                for one in self._heroes
            },
            "ignores": self._ignores,
        }


def forecast(game: AnyGame, state: AnyState, fights: int, seed: int) -> Iterator[Tally]:
    """The same tally, after each fight. A state holds no order for a deck, so none is learnt."""
    state = under_way(game, state)
    if has_fog(state):  # the heroes still have to see their foes, but no floor need be explored
        state = _send(game, state, {"do": "reveal", "all": True}, Luck(0))
    tally, chance = Tally(game, state), Luck(seed)
    for _ in range(fights):
        tally.add(play_out(game, state, chance))
        yield tally
