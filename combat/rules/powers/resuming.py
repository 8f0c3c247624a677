"""Carrying on with what was put off, once its roll is made or can be waited for no longer."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from combat.rules.engine.condition import Condition
from combat.rules.engine.events import Event, Line
from combat.rules.engine.play import AnyPlay, AnyState
from combat.rules.engine.put_off import PutOff
from combat.rules.fudge.ladder import Ladder
from combat.rules.powers.effects import suffer
from combat.rules.powers.hooks import Source
from combat.rules.powers.judging import leave_to_gm
from combat.rules.powers.model import Effect
from combat.rules.powers.resisting import resists, withstands
from combat.rules.powers.turn_start import shake_off, start_turn, suffer_each_turn
from combat.rules.powers.waiting import is_waited_for, roll_wanted

# The table rolls whatever still waits before one of these, which would leave it behind.
MOVING_ON = frozenset(
    ("end_fight", "launch", "show_scene", "put_scene_away", "send", "pass_time", "close_session")
)


class MustResist(Event, kind="must_resist"):
    rule = "powers"
    trait: str
    what: str = ""
    shaking_off: bool = False

    def line(self, ladder: Ladder) -> Line:
        to = f"{'shake off' if self.shaking_off else 'resist'} {self.what}".strip()
        return self.saying(f"must roll {self.trait} to {to}")


def _as_of_now(play: AnyPlay, effects: Iterable[Effect], since: int) -> Iterator[Effect]:
    """A condition ends when it would have, however late the roll was made."""
    seconds = max(0, play.setting.clock - since)
    rounds = seconds // play.game.ruleset.round_seconds
    for effect in effects:
        if not (effect.condition and seconds):
            yield effect
        elif left := Condition.of(effect.condition).after(rounds, seconds):
            terms = effect.condition.model_copy(
                update={"rounds": left.rounds, "seconds": left.seconds}
            )
            yield effect.model_copy(update={"condition": terms})


def _land(play: AnyPlay, who: str, step: PutOff) -> None:
    effects = step.effects
    if step.opposed:
        if withstands(play, who, *step.opposed, step.name):
            return
        if step.user in play.combatants:
            leave_to_gm(play, step.user, step.name, step.text, (play.combatants[who],))
    elif effects and (resistance := effects[0].resist):
        first = effects[0].model_copy(update={"resist": None})
        effects = (
            effects[1:] if resists(play, who, resistance, step.name) else (first, *effects[1:])
        )
    source = Source(step.name, step.user if step.user in play.combatants else None, step.origin)
    if blows := suffer(play, who, tuple(_as_of_now(play, effects, step.at)), source):
        play.game.wounds.after_blows(play, who, blows)


def take_step(play: AnyPlay, who: str) -> None:
    """The first that was put off, with its roll. What that puts off in turn comes next."""
    step, *later = play.combatants[who].put_off
    play.put(replace(play.combatants[who], put_off=()))
    if step.step == "effects":
        _land(play, who, step)
    elif step.step == "shake_off":
        shake_off(play, who, step.name)
    else:
        (start_turn if step.step == "turn_start" else suffer_each_turn)(play, who)
    one = play.combatants[who]
    steps = () if one.status == "dead" else (*one.put_off, *later)
    first = tuple(replace(first, number=step.number + 1) for first in steps[:1])
    play.put(replace(one, put_off=(*first, *steps[1:])))


def carry_on(play: AnyPlay, *, without_waiting: bool = False) -> None:
    """Take everyone's steps, as far as a roll that is still waited for."""
    ladder = play.game.ruleset.ladder
    for who in [who for who, one in play.combatants.items() if one.put_off]:
        while (one := play.combatants[who]).put_off:
            if one.status == "dead":
                play.put(replace(one, put_off=()))
            elif without_waiting or not (is_waited_for(play, one) and roll_wanted(one, ladder)):
                take_step(play, who)
            else:
                break


def tell_of_waits(before: AnyState, play: AnyPlay) -> None:
    """Of each roll that has come to be waited for."""
    for who, one in play.combatants.items():
        if not (wanted := one.put_off and roll_wanted(one, play.game.ruleset.ladder)):
            continue
        step, was = one.put_off[0], before.combatants.get(who)
        if not (was and was.put_off[:1] == (step,)):
            shaking_off = step.step == "shake_off"
            must = MustResist(
                who=one.name, trait=wanted.trait, what=step.name, shaking_off=shaking_off
            )
            play.tell_of_sheet(must, one)
