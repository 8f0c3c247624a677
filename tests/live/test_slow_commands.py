"""A command that rewrites many sheets keeps no other table waiting, and loses no race."""

import asyncio
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from combat.live import database_thread
from combat.rules.engine import runner
from combat.rules.refusal import Refusal
from combat.table.commands import submission
from combat.table.commands.envelope import Envelope
from combat.table.seats import seating, tokens
from combat.table.storage import store

GIFT = {"do": "give_power", "cast": ["ann"], "power": {"name": "Glare", "text": "They quail."}}


@pytest.fixture
def send(db):
    table, gm = seating.open_campaign("Slow", "fudge")

    def submit(command, key=""):
        return submission.submit(table.id, tokens.seat_token(table, gm), Envelope(command, key=key))

    submit({"do": "add", "sheet": {"id": "ann", "name": "Ann"}})
    return submit


@pytest.fixture
def depths(send, monkeypatch):
    """For each time that a command is played, how many transactions it is in beyond the test's."""
    found, perform, outside = [], runner.perform, len(connection.atomic_blocks)

    def noted(*arguments):
        found.append(len(connection.atomic_blocks) - outside)
        return perform(*arguments)

    monkeypatch.setattr(runner, "perform", noted)
    return found


@pytest.mark.parametrize("command", [GIFT, {"do": "set_rules", "ladder": {"3": "Mythic"}}])
def test_it_is_played_once_before_the_transaction_and_a_repeat_changes_nothing(
    send, depths, command
):
    version = send(command, "k").version
    assert depths == [0]
    repeat = send(command, "k")
    assert (repeat.version, repeat.change) == (version, None)


def test_its_refusal_is_not_worked_out_again_under_the_lock(send, depths):
    with pytest.raises(Refusal, match="nobody by that name"):
        send(GIFT | {"cast": ["nobody"]})
    assert depths == [0]


def test_a_command_that_gets_in_meanwhile_is_kept(send, monkeypatch):
    play_ahead = submission.play_ahead

    def overtaken(*arguments):
        ahead = play_ahead(*arguments)
        send({"do": "wound", "who": "ann", "level": "hurt"})
        return ahead

    monkeypatch.setattr(submission, "play_ahead", overtaken)
    ann = store.read(send(GIFT).change.after.id).state.combatants["ann"]
    assert [wound.level for wound in ann.wounds] == ["hurt"]
    assert [power.name for power in ann.sheet.powers] == ["Glare"]


def test_work_that_is_done_apart_leaves_the_shared_thread_free(db):
    usual, is_free = sys.getswitchinterval(), threading.Event()

    async def both():
        waiting = database_thread.apart(lambda: is_free.wait(20))
        return await asyncio.gather(waiting, later())

    async def later():
        await database_thread.in_worker(is_free.set)

    with ThreadPoolExecutor(1) as own_loop:
        assert own_loop.submit(asyncio.run, both()).result()[0]
    assert sys.getswitchinterval() == pytest.approx(usual)
