"""Loading a state from a file, and proving it by showing it to every seat."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain

from pydantic import TypeAdapter

from combat.exchange.campaign.walls_and_fog import check_walls_and_fog
from combat.exchange.places import DEEPEST, Fault, reading, refuse_repeats, walk
from combat.rules.commands.conditions import MOST_OWN
from combat.rules.engine import documents
from combat.rules.engine.documents import Document
from combat.rules.engine.fields import Id, Name, Notes, Sentence
from combat.rules.engine.game import AnyGame
from combat.rules.engine.perception import perceive
from combat.rules.engine.play import AnyState
from combat.rules.engine.state import State
from combat.rules.engine.validation import shared_problems
from combat.rules.engine.view import view_of
from combat.rules.engine.viewer import Viewer
from combat.rules.powers.model import ConditionTerms
from combat.rules.scenes import mat
from combat.rules.scenes.obstacles import MOST_OBSTACLES
from combat.rules.scenes.settings import MOST_LABELS, SMALLEST_SQUARE
from combat.rules.scenes.travel import MOST_PRESENT
from combat.rules.words import quoted
from combat.screens.games import SCREENS

LARGEST_NUMBER = 10**15
_ID: TypeAdapter[str] = TypeAdapter(Id)
_NAME: TypeAdapter[str] = TypeAdapter(Name)
_NOTES: TypeAdapter[str] = TypeAdapter(Notes)
_SENTENCE: TypeAdapter[str] = TypeAdapter(Sentence)
_MAT_SIDE: TypeAdapter[float] = TypeAdapter(mat.Side)


def _is_plain(value: object, depth: int) -> bool:
    """Whether `check_numbers` would pass it, without the cost of keeping track of places."""
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            if depth >= DEEPEST or not (type(inner) is str or _is_plain(inner, depth + 1)):
                return False
    return not isinstance(value, int | float) or abs(value) <= LARGEST_NUMBER


def check_numbers(document: object) -> None:
    for at, value in () if _is_plain(document, 0) else walk(document):
        if isinstance(value, int | float) and not abs(value) <= LARGEST_NUMBER:
            raise Fault(at, "the number is out of range")


def load_state(
    game: AnyGame, setting: Document, combatants: Sequence[Document], fight: Document | None
) -> AnyState:
    check_numbers({"setting": setting, "combatants": combatants, "fight": fight})
    cast = []
    for index, document in enumerate(combatants):
        with reading("combatants", index):
            cast.append(documents.load(game.types.combatant, document, "forbid"))
    refuse_repeats(("combatants",), "id", (one.id for one in cast))
    refuse_repeats(("combatants",), "joined", (one.joined for one in cast))
    with reading("setting"):
        loaded = documents.load(game.types.campaign, setting, "forbid")
    with reading("fight"):
        running = None if fight is None else documents.load(game.types.fight, fight, "forbid")
    state = State(loaded, {one.id: one for one in cast}, running)
    check_state(game, state, state.combatants)
    return State(loaded, {one.id: one for one in sorted(cast, key=lambda c: c.joined)}, running)


def check_state(game: AnyGame, state: AnyState, changed: Collection[str]) -> None:
    """Of the combatants, only those that are named are looked into."""
    if len(state.combatants) > MOST_PRESENT:
        raise Fault(("combatants",), f"a table holds at most {MOST_PRESENT}")
    if changed:
        check_combatants(game, state, changed)
    _check_mat(state)
    _check_conditions_offered(game, state)
    for flaw in chain(shared_problems(state), game.turns.problems(state)):
        raise Fault(*flaw)


def check_combatants(game: AnyGame, state: AnyState, changed: Collection[str]) -> None:
    for index, (who, one) in enumerate(state.combatants.items()):
        if who in changed:
            with reading("combatants", index, "id"):
                _ID.validate_python(who)
            if not all(map(math.isfinite, one.at or ())):
                raise Fault(("combatants", index, "at"), "it must be two numbers")
            if not all(map(math.isfinite, one.last_seen or ())):
                raise Fault(("combatants", index, "last_seen"), "it must be two numbers")
            for number, condition in enumerate(one.conditions):
                with reading("combatants", index, "conditions", number):
                    one.sheet.checker().condition(condition)
            for number, step in enumerate(one.put_off):
                with reading("combatants", index, "put_off", number, "effects"):
                    one.sheet.checker().effects(step.effects, str)
                if not all(map(math.isfinite, step.origin or ())):
                    place = ("combatants", index, "put_off", number, "origin")
                    raise Fault(place, "it must be two numbers")
            for number, wound in enumerate(one.wounds):
                if wound.level not in game.ruleset.track.levels:
                    place = ("combatants", index, "wounds", number, "level")
                    raise Fault(place, f"{quoted(wound.level)} is not a wound level")


def _check_conditions_offered(game: AnyGame, state: AnyState) -> None:
    checker = game.types.sheet.checker()
    if len(state.setting.own_conditions) > MOST_OWN:
        raise Fault(("setting", "own_conditions"), f"the most is {MOST_OWN}")
    for index, condition in enumerate(state.setting.own_conditions):
        with reading("setting", "own_conditions", index):
            checker.condition(ConditionTerms.model_validate(condition.model_dump()))
    for index, ask in enumerate(state.setting.asks):
        with reading("setting", "asks", index, "failure"):
            checker.effects(ask.failure)


def _check_mat(state: AnyState) -> None:
    if not (laid := state.setting.mat):
        return
    with reading("setting", "mat", "id"):
        _ID.validate_python(laid.id)
    with reading("setting", "mat", "name"):
        _NAME.validate_python(laid.name)
    with reading("setting", "mat", "notes"):
        _NOTES.validate_python(laid.notes)
    with reading("setting", "mat"):
        refuse_repeats(("labels",), "id", (one.id for one in laid.labels))
        check_walls_and_fog(laid)
    for index, label in enumerate(laid.labels):
        with reading("setting", "mat", "labels", index, "text"):
            _SENTENCE.validate_python(label.text)
    points = [laid.entrance or (), laid.grid.corner, *laid.stood.values()]
    points += [one.at for one in laid.labels]
    if not all(abs(n) <= mat.LONGEST_SIDE for point in points for n in point):
        raise Fault(("setting", "mat"), "its entrance, grid or a label is off the mat")
    square = laid.grid.size
    if square is not None and not SMALLEST_SQUARE / 100 <= square <= mat.LONGEST_SIDE:
        raise Fault(("setting", "mat", "grid", "size"), "the number is out of range")
    if len(laid.labels) > MOST_LABELS:
        raise Fault(("setting", "mat", "labels"), f"the most is {MOST_LABELS}")
    for side in ("width", "height"):
        with reading("setting", "mat", side):
            _MAT_SIDE.validate_python(getattr(laid, side))
    if len(laid.obstacles) > MOST_OBSTACLES:
        raise Fault(("setting", "mat", "obstacles"), f"the most is {MOST_OBSTACLES}")
    for index, one in enumerate(laid.obstacles):
        if not all(abs(n) <= mat.LONGEST_SIDE for n in (one.x, one.y, one.width, one.height)):
            raise Fault(("setting", "mat", "obstacles", index), "it is off the mat")


@contextmanager
def calling_the_mat(*place: str) -> Iterator[None]:
    """For a scene that is checked as if it were shown: its faults are not at `setting.mat`."""
    try:
        yield
    except Fault as fault:
        if fault.place[:2] != ("setting", "mat"):
            raise
        raise Fault((*place, *fault.place[2:]), fault.cause) from None


@contextmanager
def showing(state: AnyState) -> Iterator[None]:
    """Any failure to show the state is the file's fault, placed as nearly as can be."""
    try:
        yield
    except Exception as error:  # noqa: BLE001 (a spoilt state can raise anything in a game's code)
        raise _blame(state, error) from None


def _blame(state: AnyState, error: Exception) -> Fault:
    if isinstance(error, KeyError) and error.args:
        whole = {
            "fight": state.fight and documents.dump(state.fight),
            "setting": documents.dump(state.setting),
            "combatants": [documents.dump(one) for one in state.combatants.values()],
        }
        for place, value in walk(whole):
            if isinstance(value, str) and value == error.args[0]:
                return Fault(place, f"{quoted(value)} refers to something that is not there")
    cause = f"the table cannot show this state ({type(error).__name__}: {quoted(error)})"
    return Fault(("fight",) if state.fight else ("combatants",), cause)


def prove_undone(game: AnyGame, state: AnyState, viewers: Iterable[Viewer]) -> None:
    """Without walls and known floor, which `check_state` has proved and which are slow to show."""
    if (scene := state.scene) and (scene.walls or scene.known):
        bare = replace(scene, walls=(), doors=(), known=())
        state = replace(state, setting=replace(state.setting, mat=bare))
    prove(game, state, viewers)


def prove(game: AnyGame, state: AnyState, viewers: Iterable[Viewer]) -> None:
    with showing(state):
        game.turns.moment(state)
        for viewer in viewers:
            seen = perceive(game, state, viewer)
            view_of(seen)
            SCREENS[game.key].turn_order(seen)
            SCREENS[game.key].prompt(seen)
