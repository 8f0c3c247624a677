"""After any run of commands, the pushed fragments add up to exactly a fresh page."""

import random
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from os.path import commonprefix

import pytest

from combat.live import frames, pages
from combat.rules.chance import Luck
from combat.rules.refusal import Refusal
from combat.screens import diff, fragment
from combat.screens.shared import scene
from combat.table.commands import submission
from combat.table.commands.envelope import Envelope
from combat.table.seats import seating, tokens
from combat.table.storage import log, store
from tests.rules.deadlands.test_random_play import RandomDeadlands
from tests.rules.toys.test_random_play import ToysAtRandom
from tests.support.random_fog import InTheFog
from tests.support.rehearsal import SEATS
from tests.support.screens import patched

pytestmark = pytest.mark.django_db
STEPS = 60  # accepted commands in one run
PASSING_EFFECT = re.compile('<i id="scene-attacks".*?</i>')  # a shot is drawn once, and is gone


class StalePage(AssertionError):
    pass


class Watched:
    """A game's random play at a saved table, where each seat keeps a page by pushes alone."""

    def __init__(self, seed, monkeypatch):
        super().__init__(random.Random(seed))
        monkeypatch.setattr(submission, "_LUCK", Luck(seed))
        monkeypatch.setattr(log.page, "__defaults__", (1000,))  # the whole log, and not its tail
        table, self.gm = seating.open_campaign("Pushes", self.rules)
        store.remember(table)
        self.id, self.pages, self.done = table.id, {}, Counter()
        for viewer in SEATS.values():
            self.seat(viewer.seat, viewer.name, viewer.role)
        self.send({"do": "set_options", "options": self.options()})
        for one in self.cast:
            self.send({"do": "add", **one})
        self.send({"do": "assign", "who": self.lurker(), "seat": "bob"})
        self.send({"do": "lay_mat"})
        self.send({"do": "add_obstacle", "x": 3, "y": 3, "width": 1, "height": 1})
        self.send({"do": "move_obstacle", "obstacle": 1, "x": 4, "y": 3})
        self.send({"do": "pin", "text": "High noon"})
        self.send({"do": "autopilot", "foes": True})
        self.change_seats()

    @property
    def state(self):
        return store.cached(self.id).state

    def seat(self, slug, name, role):
        self.follow(seating.amend(self.id, lambda was: seating.seat_someone(was, slug, name, role)))

    def send(self, command, seat=""):
        table = store.cached(self.id)
        token = tokens.seat_token(table, table.seats[seat or self.gm.seat])
        self.follow(submission.submit(self.id, token, Envelope(command)).change, command)
        self.done[command["do"]] += 1

    def follow(self, change, cause="a change of seats"):
        """The fresh pages come from the database, so they share no value with the pushes."""
        sent, table = frames.push(change)["frames"], store.read(self.id)
        for slug, seat in table.seats.items():
            if slug not in self.pages:
                self.pages[slug] = _html(pages.whole_page(table, seat))
                continue
            frame = PASSING_EFFECT.sub("", sent[frames.address(seat)])
            kept = self.pages[slug] = patched(self.pages[slug], frame)
            audience = pages.audience_of(table, seat)
            fresh = _html({**pages.shared_screen(table, audience), **pages.own_screen(table, seat)})
            _compare(kept[: kept.rindex("<", 0, kept.index(' id="log"'))], fresh, seat, cause)
            self.done["a page with its own hidden foe"] += audience == seat

    def check_whole_pages(self):
        """With the log, which is slow to read at each step, and with no HTML reused."""
        fragment._drawn.clear()
        table = store.read(self.id)
        for slug, seat in table.seats.items():
            _compare(self.pages[slug], _html(pages.whole_page(table, seat)), seat, "the whole run")

    def change_seats(self):
        guests = [slug for slug in store.cached(self.id).seats if slug.startswith("guest")]
        if guests:
            self.follow(seating.remove_seat(self.id, guests[0]))
        else:
            role = self.random.choice(("gm", "player", "spectator"))
            self.seat(f"guest{store.cached(self.id).version}", "Guest", role)

    def lurker(self):
        hidden = [one.id for one in self.state.combatants.values() if one.hidden]
        return self.random.choice(hidden) if hidden else self.anyone()

    def meddling(self):
        """What the game's own generator cannot send, or seldom does."""
        pick, who = self.random.choice, self.anyone()
        spot = {"x": pick([1, 2.5, 9]), "y": pick([1, 7])}
        return pick(
            [
                {"do": "undo"},
                {"do": "lay_mat"},
                {"do": "add_obstacle", **spot, "width": 2, "height": 3, "label": pick(["", "Box"])},
                {"do": "move_obstacle", **spot, "obstacle": 1},
                {"do": "assign", "who": self.lurker(), "seat": pick(["ann", "bob", None])},
                {"do": "pin", "text": pick(["", "At the creek"])},
                {"do": "autopilot", pick(["foes", "paused"]): pick([True, False])},
                {"do": "autopilot", "who": who, "on": pick([True, False])},
                {"do": "play_turn", "who": self.actor("play_turn")},
            ]
        )

    def play(self, steps):
        while steps:
            luck, self.table.version = self.random.random(), store.cached(self.id).version
            with suppress(Refusal):
                if luck < 0.02:
                    self.change_seats()
                elif luck < 0.14 and (forward := self.way_forward()):
                    self.send(forward)
                elif luck < 0.34:
                    self.send(self.meddling())
                else:
                    self.send(command := self.command(), self.sender(command).seat)
                steps -= 1
        self.check_whole_pages()
        return self.done


def _html(screen):
    return "".join(one.__html__() for one in screen.values())


def _compare(kept, fresh, seat, cause):
    if kept != fresh:
        at = len(commonprefix((kept, fresh)))  # noqa: RUF071  # by characters, as meant
        near = slice(max(at - 200, 0), at + 200)
        raise StalePage(f"{seat.name}, after {cause}\npushed: {kept[near]}\nfresh: {fresh[near]}")


class WatchedDeadlands(Watched, RandomDeadlands):
    pass


class WatchedToys(Watched, ToysAtRandom):
    pass


class FoggedDeadlands(InTheFog, WatchedDeadlands):
    pass


class FoggedToys(InTheFog, WatchedToys):
    pass


@pytest.mark.parametrize(
    ("game", "in_fog"), [(WatchedDeadlands, FoggedDeadlands), (WatchedToys, FoggedToys)]
)
def test_pushes_add_up_to_a_fresh_page_for_every_kind_of_seat(game, in_fog, monkeypatch):
    done, fogged = game(1, monkeypatch).play(STEPS), in_fog(2, monkeypatch)
    fogged.enter_house(fogged.send)
    fogged.send({"do": "door", "wall": "door", "state": "open"})
    done += fogged.play(STEPS - 10)
    assert done.keys() >= {"start", "end_turn", "undo", "a page with its own hidden foe"}
    assert len(done) > 25, "too few kinds of command were accepted"


def _drop_tokens(monkeypatch):
    def changed(before, after):
        return [one for one in diff.changed(before, after) if not isinstance(one, scene.Token)]

    monkeypatch.setattr(frames, "changed", changed)


def _forget_obstacles(monkeypatch):
    floor, push = scene._floor, frames.push

    def stale_push(change):
        with monkeypatch.context() as patch:
            patch.setattr(
                scene, "_floor", lambda laid, *more: floor(replace(laid, obstacles=()), *more)
            )
            return push(change)

    monkeypatch.setattr(frames, "push", stale_push)


@pytest.mark.parametrize(
    ("spoil", "command"),
    [
        (_drop_tokens, {"do": "place", "who": "bear", "to": [1, 1]}),
        (_forget_obstacles, {"do": "move_obstacle", "obstacle": 1, "x": 9, "y": 9}),
    ],
)
def test_a_push_that_leaves_something_out_is_caught(spoil, command, monkeypatch):
    table = WatchedToys(1, monkeypatch)
    spoil(monkeypatch)
    with pytest.raises(StalePage):
        table.send(command)
