"""One command, from raw input to a new state: parse, authorise, play."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from combat.rules.chance import Chance, Script
from combat.rules.engine import backstage
from combat.rules.engine.command import Command, Preview
from combat.rules.engine.defeat import clear_marks_of_the_returned, tell_of_defeats
from combat.rules.engine.events import Told
from combat.rules.engine.fields import read
from combat.rules.engine.play import AnyPlay, AnyState, Play
from combat.rules.engine.state import State
from combat.rules.engine.viewer import Viewer
from combat.rules.powers.resuming import MOVING_ON, carry_on, tell_of_waits
from combat.rules.refusal import Forbidden, Malformed, Refusal
from combat.rules.scenes.looking import look, tell_of_sightings
from combat.rules.words import quoted

if TYPE_CHECKING:
    from combat.rules.engine.game import AnyGame

NO_SEATS: Mapping[str, Viewer] = {}


class Outcome(NamedTuple):
    state: AnyState
    told: tuple[Told, ...]


def parse(game: "AnyGame", data: Mapping[str, Any]) -> Command:
    arguments = dict(data)
    name = arguments.pop("do", None)
    if not isinstance(name, str):
        raise Malformed("A command needs “do”: the name of the thing to do.", "do")
    if name not in game.command_named:
        raise Malformed(f"{game.title} has no command {quoted(name)}.", "do")
    return read(game.command_named[name], arguments)


def admit(play: AnyPlay, command: Command) -> None:
    """Refuse what its sender may not do, or may not aim at."""
    if play.sender.role == "spectator":
        raise Forbidden("Spectators can only watch.")
    if command.gm_only:
        command.authorise(play)
    for field, who in command.named():
        one = play.sender.find(play.combatants, who, field)
        if field != "who" and not play.sender.sees_place(one):
            raise Refusal(f"{one.name} is out of sight.", field)
    if not command.gm_only:
        command.authorise(play)


def perform(
    game: "AnyGame",
    state: AnyState,
    command: Command,
    sender: Viewer,
    chance: Chance,
    seats: Mapping[str, Viewer] = NO_SEATS,
) -> Outcome:
    """The state after the command, and what to tell of it. `state` itself is never altered."""
    return (game.performer or play_out)(game, state, command, sender, chance, seats)


def play_out(
    game: "AnyGame",
    state: AnyState,
    command: Command,
    sender: Viewer,
    chance: Chance,
    seats: Mapping[str, Viewer],
) -> Outcome:
    scene = backstage.scene_for(state, command, sender)
    play = Play(game, backstage.enter(state, scene) if scene else state, sender, chance, seats)
    admit(play, command)
    if command.do in MOVING_ON:
        carry_on(play, without_waiting=True)
    command.run(play)
    play.typed.clear()
    if command.undoable:
        carry_on(play)
        clear_marks_of_the_returned(play)
        look(play)
        tell_of_sightings(play)
        game.turns.settle(play)
        look(play)  # a hero may have died as the round turned
        tell_of_sightings(play)
        tell_of_waits(state, play)
        tell_of_defeats(state, play)
    after, told = State(play.setting, play.combatants, play.fight, play.offstage), play.told
    if scene:
        after = backstage.leave(state, scene, after)
        told = [Told(item.event, (), gm=False) for item in told]
    if after.offstage is not state.offstage:
        after = backstage.with_absentees(state, after)
    return Outcome(after, tuple(told))


def preview(game: "AnyGame", state: AnyState, command: Command, sender: Viewer) -> Preview:
    """What the sender may know of a command's chances. Nothing is rolled or changed."""
    scene = None if state.is_backstage else backstage.scene_for(state, command, sender)
    play = Play(game, backstage.enter(state, scene) if scene else state, sender, Script(), NO_SEATS)
    admit(play, command)
    foretold = command.preview(play)
    return foretold if state.setting.options.show_odds else replace(foretold, odds=())


def rolls_seen(told: Iterable[Told], viewer: Viewer) -> list[dict[str, Any]]:
    events = (item.seen_by(viewer) for item in told)
    return [
        {"who": r.who, "trait": r.trait, "result": r.result, "ace": r.ace, "bust": r.bust}
        for event in events
        if event
        for r in event.rolls
    ]
