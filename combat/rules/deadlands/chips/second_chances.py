"""Changing a roll after the fact, with two white chips or a luck die.

While a roller could pay for it, the table keeps the command that rolled, its dice and its undo.
A second chance puts the table back and plays that command again, with only the one roll changed.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, cast

from pydantic import Field

from combat.rules.chance import Chance
from combat.rules.deadlands.chips.fate_chips import pay_chip, purse
from combat.rules.deadlands.chips.latest_roll import LatestRoll, OpenRoll, Played, Throw
from combat.rules.deadlands.chips.luck import Turn, has_luck, turned
from combat.rules.deadlands.chips.recorder import Recorder
from combat.rules.deadlands.initiative.choose_card import Keep
from combat.rules.deadlands.state import Combatant, Play, State
from combat.rules.engine import backstage, reversals, runner
from combat.rules.engine.command import Command, OwnCommand, RollingCommand
from combat.rules.engine.documents import dump
from combat.rules.engine.events import Line, Replacing, Told
from combat.rules.engine.game import AnyGame
from combat.rules.engine.runner import Outcome
from combat.rules.engine.validation import shared_problems
from combat.rules.engine.viewer import FORECASTER, PUBLIC, Viewer, is_unseen
from combat.rules.fudge.dice import Roll
from combat.rules.fudge.ladder import Ladder
from combat.rules.refusal import Refusal, refuse_if
from combat.rules.tracks.stepping import with_same_steps

REROLL_PRICE = 2  # white chips
MOST_PLAYED = 6  # the command that rolled, and those of its roller's that follow it
MOST_THROWS = 300
TOO_LATE = "It is too late to change that roll."
Seats = Mapping[str, Viewer]


class RollChanged(Replacing, kind="deadlands.roll_changed"):
    rule = "second-chances"
    memorable = True
    trait: str
    was: int
    luck: Turn | None = None  # without it, a reroll

    def line(self, ladder: Ladder) -> Line:
        text = {
            None: f"spends two white chips to roll {self.trait} again",
            "minuses": f"is lucky with {self.trait}, and turns every − blank",
            "blanks": f"is lucky with {self.trait}, and turns every blank to +",
        }[self.luck]
        aside = f"The {ladder.word(self.was)} and all that came of it are set aside."
        return self.saying(text, detail=aside)


def why_not_reroll(state: State, one: Combatant) -> str | None:
    if purse(state, one).count("white") >= REROLL_PRICE:
        return None
    return f"A reroll takes two white chips, which {one.name} does not have."


def _with_latest(state: State, latest: LatestRoll | None) -> State:
    if state.setting.latest_roll is latest:
        return state
    return replace(state, setting=replace(state.setting, latest_roll=latest))


def _played(command: Command, sender: Viewer, before: State, after: State) -> Played:
    arguments = command.model_dump(mode="json", exclude_unset=True, by_alias=True)
    return Played(
        command={"do": command.do, **arguments},
        role=sender.role,
        seat=sender.seat,
        name=sender.name,
        reversal=dict(reversals.reversal(before, after)),
    )


def _rolls_seen(told: Sequence[Told], viewer: Viewer) -> list[Roll]:
    return [roll.bare() for item in told if (e := item.seen_by(viewer)) for roll in e.rolls]


def _open_rolls(state: State, recorder: Recorder, told: Sequence[Told]) -> Iterator[OpenRoll]:
    """Those that a roller has seen, and could pay to change."""
    for number, roll, uses in recorder.rolls:
        one = state.combatants.get(roll.who)
        if one is None:
            continue
        luck = uses if has_luck(state, one) else ()
        if not luck and why_not_reroll(state, one):
            continue
        if one.seat is None or roll.bare() in _rolls_seen(told, Viewer("player", one.seat)):
            is_public = roll.bare() in _rolls_seen(told, PUBLIC)
            yield OpenRoll(number=number, roll=roll, is_public=is_public, luck=luck)


def _could_pay(state: State) -> bool:
    holders = (one for one in state.combatants.values() if one.chips or one.sheet.is_lucky)
    return "white" in state.setting.marshal_chips or any(
        has_luck(state, one) or not why_not_reroll(state, one) for one in holders
    )


def _senders_rolls(latest: LatestRoll, command: Command) -> tuple[OpenRoll, ...]:
    """Those of whoever acts in it. Keeping a card may show everyone's, which cannot be unseen."""
    who = command.who if isinstance(command, OwnCommand) and not isinstance(command, Keep) else ""
    return tuple(one for one in latest.rolls if one.roll.who == who)


def _goes_unnoticed(latest: LatestRoll, before: State, outcome: Outcome) -> bool:
    """Whether players heard nothing, and it touched nothing that a second chance would.

    An offer that ended then would tell them that the Marshal had done something.
    """
    after: State = outcome.state
    if any(item.seen_by(PUBLIC) for item in outcome.told) or before.scene_id != after.scene_id:
        return False
    changes = cast("dict[str, Any]", reversals.reversal(before, after))
    for who in changes.get("combatants", ()):
        was, now = before.combatants.get(who), after.combatants.get(who)
        if was and (now is None or (was.at != now.at and not is_unseen(was))):
            return False
    changes.get("setting", {}).pop("tracks", None)  # `_keeping_tracks` copes with those
    rollers = {"combatants": {throw.who: None for throw in latest.throws}}
    for earlier in (rollers, *(played.reversal for played in latest.played)):
        for part in ("setting", "fight", "combatants", "scenes", "scene_rows"):
            ours, theirs = earlier.get(part, {}), changes.get(part, {})
            if ours is None or theirs is None or ours.keys() & theirs.keys():
                return False
    return True


def _keeping_tracks(game: AnyGame, before: State, after: State) -> State:
    """What the Marshal does to a secret track after a roll outlasts the roll's second chance."""
    latest, was, now = after.setting.latest_roll, before.setting.tracks, after.setting.tracks
    if latest is None or was is now or not latest.played:
        return after
    first, *rest = latest.played
    try:
        earlier = _rewound(game, before, latest).setting
    except Refusal:
        return after
    rebased = replace(earlier, tracks=with_same_steps(earlier.tracks, was, now))
    setting = first.reversal.get("setting", {}) | dump(rebased, {"tracks"})
    first = replace(first, reversal=first.reversal | {"setting": setting})
    return _with_latest(after, replace(latest, played=(first, *rest)))


def perform(
    game: AnyGame, state: State, command: Command, sender: Viewer, chance: Chance, seats: Seats
) -> Outcome:
    """Play any command, and keep up what can be rolled again."""
    if isinstance(command, SecondChance):
        return command.replay(game, state, sender, chance, seats)
    latest = state.setting.latest_roll
    is_aside = not command.undoable or vars(command).get("secret") or sender is FORECASTER
    if is_aside or not (latest or _could_pay(state)):
        outcome = runner.play_out(game, state, command, sender, chance, seats)
        return Outcome(_keeping_tracks(game, state, outcome.state), outcome.told)
    before, recorder = _with_latest(state, None), Recorder(chance)
    outcome = runner.play_out(game, before, command, sender, recorder, seats)
    after: State = outcome.state
    if rolls := tuple(_open_rolls(after, recorder, outcome.told)):
        first = _played(command, sender, before, after)
        latest = LatestRoll(
            played=(first,), logged=(command.do,), throws=recorder.record(), rolls=rolls
        )
        if len(latest.throws) > MOST_THROWS or after.offstage is not before.offstage:
            latest = None
    elif latest and (rolls := _senders_rolls(latest, command)):
        played = (*latest.played, _played(command, sender, before, after))
        is_kept = recorder.throws == [Throw()] and len(played) <= MOST_PLAYED
        latest = replace(latest, played=played, logged=(*latest.logged, command.do), rolls=rolls)
        latest = latest if is_kept and after.offstage is before.offstage else None
    elif latest and not _goes_unnoticed(latest, before, outcome):
        latest = None
    elif latest and after.setting.tracks is not before.setting.tracks:
        return Outcome(_keeping_tracks(game, state, _with_latest(after, latest)), outcome.told)
    if after.setting is before.setting and latest is state.setting.latest_roll:
        return Outcome(replace(after, setting=state.setting), outcome.told)
    return Outcome(_with_latest(after, latest), outcome.told)


def _rewound(game: AnyGame, state: State, latest: LatestRoll) -> State:
    """The table before the roll. The record may come from a file, so it is not trusted."""
    state = _with_latest(state, None)
    try:
        for played in reversed(latest.played):
            state = reversals.reverse(game, state, cast("reversals.Reversal", played.reversal))
        is_sound = not (any(shared_problems(state)) or any(game.turns.problems(state)))
    except (AttributeError, LookupError, TypeError, ValueError):
        is_sound = False
    if not is_sound or any(one.roll.who not in state.combatants for one in latest.rolls):
        raise Refusal(TOO_LATE)
    return state


def _play_again(
    play: Play, latest: LatestRoll, recorder: Recorder
) -> tuple[State, list[Told], list[Played]]:
    """What its roller did afterwards is done again too, unless it can no longer be."""
    state = State(play.setting, play.combatants, play.fight, play.offstage)
    told: list[Told] = []
    again: list[Played] = []
    for played in latest.played:
        sender = Viewer(played.role, played.seat, played.name)
        try:
            command = runner.parse(play.game, played.command)
            outcome = runner.play_out(play.game, state, command, sender, recorder, play.seats)
        except Refusal:
            if again:
                continue
            raise Refusal(TOO_LATE) from None  # its own words may be for the Marshal alone
        again.append(_played(command, sender, state, outcome.state))
        state = outcome.state
        told += outcome.told
    return state, told, again


class SecondChance(OwnCommand):
    roll: Annotated[int, Field(ge=1)] | None = None  # among the roller's; by default the last
    attempt: int | None = None  # the one on the sender's screen, so that two taps pay once

    def can_change(self, open_roll: OpenRoll) -> bool:
        return True

    def pay(self, play: Play) -> None:
        raise NotImplementedError

    def changed(self, throw: Throw) -> Throw:
        raise NotImplementedError

    def event(self, name: str, roll: Roll, commands: tuple[str, ...]) -> RollChanged:
        return RollChanged(who=name, trait=roll.trait, was=roll.result, commands=commands)

    def run(self, play: Play) -> None:
        """It stands in for other commands, so it is played by `replay`, and never within one."""
        raise Refusal(TOO_LATE)

    def _chosen(self, play: Play) -> tuple[LatestRoll, OpenRoll]:
        latest = play.setting.latest_roll
        own = [one for one in latest.rolls if one.roll.who == self.who] if latest else []
        rolls = [one for one in own if self.roll in {None, one.number} and self.can_change(one)]
        if latest is None or not rolls:
            raise Refusal(f"{play.combatants[self.who].name} has no roll that this could change.")
        if self.attempt not in {None, latest.attempt}:
            raise Refusal("That roll has just been changed.", "attempt")
        return latest, rolls[-1]

    def replay(
        self, game: AnyGame, state: State, sender: Viewer, chance: Chance, seats: Seats
    ) -> Outcome:
        backstage.scene_for(state, self, sender)
        now = Play(game, state, sender, chance, seats)
        runner.admit(now, self)
        self.pay(now)  # on a copy: the price must be in hand now, as well as before the roll
        latest, chosen = self._chosen(now)

        play = Play(game, _rewound(game, state, latest), sender, chance, seats)
        self.pay(play)
        one, key = play.combatants[self.who], (self.who, chosen.number)
        tell = play.tell if chosen.is_public else play.confide
        tell(self.event(one.name, chosen.roll, latest.logged), one)
        throws = (self.changed(t) if (t.who, t.number) == key else t for t in latest.throws)
        recorder = Recorder(chance, throws)
        after, told, played = _play_again(play, latest, recorder)

        if rolls := tuple(_open_rolls(after, recorder, told)):
            latest = LatestRoll(
                played=tuple(played),
                logged=(self.do,),
                throws=recorder.record(),
                rolls=rolls,
                attempt=latest.attempt + 1,
            )
            after = _with_latest(after, latest)
        return Outcome(after, (*play.told, *told))


class Reroll(SecondChance, RollingCommand):
    """All of the roll's dice are thrown again, and the new result stands."""

    do = "reroll"

    def pay(self, play: Play) -> None:
        refuse_if(why_not_reroll(play, play.combatants[self.who]))
        for _ in range(REROLL_PRICE):
            pay_chip(play, self.who, "white")

    def changed(self, throw: Throw) -> Throw:
        base = self.typed[0] if self.typed else ()
        return replace(throw, base=base, typed=bool(base), extras=(), luck=None)


class UseLuck(SecondChance):
    do = "use_luck"
    turn: Turn

    def can_change(self, open_roll: OpenRoll) -> bool:
        return self.turn in dict(open_roll.luck)

    def pay(self, play: Play) -> None:
        one = play.combatants[self.who]
        if not has_luck(play, one):
            raise Refusal(f"{one.name} has no luck to use this session.")
        play.put(replace(one, luck_used_in=play.setting.sessions))

    def changed(self, throw: Throw) -> Throw:
        base, extras = turned(throw.base, self.turn), turned(throw.extras, self.turn)
        return replace(throw, base=base, extras=extras)

    def event(self, name: str, roll: Roll, commands: tuple[str, ...]) -> RollChanged:
        return super().event(name, roll, commands).model_copy(update={"luck": self.turn})
