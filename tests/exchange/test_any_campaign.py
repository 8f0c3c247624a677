"""Whatever state play can reach, the table takes its own file back."""

import contextlib
import random

import pytest

from combat import models
from combat.rules.refusal import Refusal
from combat.table.commands import submission
from combat.table.commands.envelope import Envelope
from combat.table.seats import seating, tokens
from combat.table.storage import store
from tests.exchange.test_campaign_file import kept_picture
from tests.rules.deadlands.test_random_play import RandomDeadlands
from tests.rules.plain_fudge.test_random_play import FudgeAtRandom
from tests.rules.toys.test_random_play import ToysAtRandom
from tests.support.rehearsal import SEATS


class SavedTable:
    """Stands in for a rehearsal, so that random play goes through the database."""

    def __init__(self, gm):
        self.gm = gm
        seating.amend(gm.id, self._seat_everyone)

    def _seat_everyone(self, table):
        for viewer in SEATS.values():
            seating.seat_someone(table, viewer.seat, viewer.name, viewer.role)

    @property
    def state(self):
        return store.cached(self.gm.id).state

    @property
    def game(self):
        return store.cached(self.gm.id).game

    @property
    def version(self):
        return store.cached(self.gm.id).version

    def attempt(self, command, seat=""):
        table = store.cached(self.gm.id)
        token = tokens.seat_token(table, table.seats[seat or self.gm.seat])
        with contextlib.suppress(Refusal):
            submission.submit(table.id, token, Envelope(command))


def comes_back_whole(gm, imported):
    file = gm.api("/export").content
    return imported(file).api("/export").content == file


@pytest.mark.parametrize("kind", [RandomDeadlands, ToysAtRandom, FudgeAtRandom])
def test_a_campaign_played_at_random_comes_back_whole(kind, open_campaign, imported):
    gm, play = open_campaign(kind.rules), kind(random.Random(1))
    play.table = table = SavedTable(gm)
    table.attempt({"do": "lay_mat", "picture": kept_picture(gm)})
    for one in play.cast:
        table.attempt({"do": "add", **one})
    for step in range(300):
        if step % 5 == 0 and (forward := play.way_forward()):
            table.attempt(forward)
        command = play.command()
        table.attempt(command, play.sender(command).seat)
    assert models.Event.objects.filter(undoable=True).count() > 50
    assert comes_back_whole(gm, imported)


def test_a_group_may_lose_the_member_who_rolled_for_it_while_cards_are_chosen(gm, imported):
    gm.do("add", sheet={"name": "Doc", "skills": {"Initiative": "Legendary"}})
    gm.do("add", sheet={"name": "Bandit", "side": "foes"}, count=2, grouped=True)
    gm.do("start", deal=True)
    gm.do("remove", who="bandit-1")
    assert gm.view()["phase"] == "choose"
    assert comes_back_whole(gm, imported)
    gm.do("keep_best_for_all")
    assert comes_back_whole(gm, imported)


def test_a_picture_may_be_scaled_up_under_an_obstacle_that_overhangs_it(gm, imported):
    gm.do("lay_mat", width=48, height=32, picture=kept_picture(gm))
    gm.do("add_obstacle", x=40, y=20, width=100, height=90)
    gm.do("lay_mat", width=2000)
    assert comes_back_whole(gm, imported)
