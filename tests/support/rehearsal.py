"""An in-memory table for rules tests, with two players and a spectator seated at it."""

import pytest

from combat.rules.chance import Luck, Script
from combat.rules.engine import runner
from combat.rules.engine.viewer import GM, Viewer
from combat.rules.games import game_named
from combat.rules.refusal import Refusal
from combat.rules.scenario import Rehearsal
from tests.support.screens import all_html, screen

ANN = Viewer("player", "ann", "Ann")
BOB = Viewer("player", "bob", "Bob")
WATCHER = Viewer("spectator", "watcher", "Watcher")
SEATS = {viewer.seat: viewer for viewer in (ANN, BOB, WATCHER)}
_MARKS = ("seat", "group", "hidden", "mysterious")


def hero(name, **sheet):
    """The arguments of `add`. The id is the name in lower case."""
    marks = {mark: sheet.pop(mark) for mark in _MARKS if mark in sheet}
    return {"sheet": {"id": name.lower(), "name": name, "side": "heroes", **sheet}, **marks}


def foe(name, **sheet):
    return hero(name, side="foes", **sheet)


def everything_shown(game, state, viewer, view):
    """All of a state that could reach one seat's pages, as text to search."""
    return repr((view, screen(game, state, viewer)))


def _command(do, who, arguments):
    return {"do": do, **({"who": who} if who else {}), **arguments}


class Table(Rehearsal):
    def __init__(self, *cast, rules="deadlands", **options):
        super().__init__(game_named(rules), options)
        self.seats = dict(SEATS)
        self.told = []
        self.rolls = []
        for one in cast:
            self.do("add", **one)

    def do(self, do, who=None, /, *, by=GM, dice="", cards="", luck=None, **arguments):
        """Play a command with exactly these dice and cards, or with seeded luck."""
        script = Script(dice, cards)
        told = self.send(_command(do, who, arguments), script if luck is None else Luck(luck), by)
        script.finish()
        self.told += told
        self.rolls = [roll for item in told for roll in item.event.rolls]
        return told

    def refuses(self, do, who=None, /, **arguments):
        """The refusal that the command meets."""
        with pytest.raises(Refusal) as raised:
            self.do(do, who, luck=0, **arguments)
        return raised.value

    def preview(self, do, who=None, /, *, by=GM, **arguments):
        command = runner.parse(self.game, _command(do, who, arguments))
        return runner.preview(self.game, self.state, command, by)

    def deal(self, cards, **start):
        """Deadlands: give each unwounded Fair combatant one card, starting a fight if need be."""
        if self.state.fight is None:
            self.do("start", **start)
        self.do("deal", dice="-000" * len(cards.split()), cards=cards)
        return self

    def end_turns(self, *order):
        """End these turns, which must come in this order."""
        for who in order:
            assert self.current == who
            self.do("end_turn", who)

    def __getitem__(self, who):
        return self.view()["combatants"][who]

    @property
    def current(self):
        return self.view()["current"]

    @property
    def round(self):
        return self.view()["round"]

    def wounds(self, who):
        return {level: count for level, count in self[who]["wounds"].items() if count}

    def events(self, viewer=GM):
        return [event for item in self.told if (event := item.seen_by(viewer))]

    def log(self, viewer=GM):
        return [str(event.line(self.game.ruleset.ladder)) for event in self.events(viewer)]

    def shown_to(self, viewer):
        """The view, the page, the dialogs and the whole log of one seat."""
        shown = everything_shown(self.game, self.state, viewer, self.view(viewer))
        shown += all_html(self.game, self.state, viewer)
        return shown + repr([event.dump() for event in self.events(viewer)])
