"""A fight with no dice in it, so that a saved history can be played again and compared."""

import contextlib
import random
import re
import sqlite3
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import psycopg
from websockets.exceptions import WebSocketException

from tests.support.servers import wait_until

TOYS = ("bear", "robot", "doll")


def version_in(frame):
    return max(map(int, re.findall(r'id="version" data-version="(\d+)"', frame)), default=-1)


def seats_here(frame):
    found = re.findall(r'id="here" data-seats="([^"]*)"', frame)
    return set(found[-1].split()) if found else None


def ask(socket, command):
    """Send a command over a socket, and return its answer."""
    key = command.get("key") or uuid.uuid4().hex
    socket.send(command | {"key": key})
    frame = socket.until(f'data-key="{key}"')
    return frame[frame.index('<div id="answer"') :]


def is_ok(answer):
    return 'data-ok="true"' in answer


def open_fight(api):
    gm = api.open_campaign(rules="toys")
    for who in TOYS:
        gm.do("add", sheet={"id": who, "name": who, "side": "heroes"})
    gm.do("start")
    return gm


def state_of(gm):
    return {k: v for k, v in gm.view().items() if k not in {"id", "version", "you", "seats"}}


def saved_keys(server, campaign):
    """By version, straight from the database."""
    query = "SELECT version, key FROM combat_event WHERE campaign_id = {} ORDER BY version"
    if url := server.env.get("DATABASE_URL"):
        with psycopg.connect(url) as database:
            return dict(database.execute(query.format("%s"), [campaign]))
    with contextlib.closing(sqlite3.connect(server.data / "phudge.sqlite3")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return dict(database.execute(query.format("?"), [campaign]))


def any_command():
    """Often not legal just now, and nearly always a change to several rows if it is."""
    who = random.choice(TOYS)
    return random.choice(
        [
            {"do": "end_turn", "who": who},
            {"do": "end_turn", "who": who},
            {"do": "wound", "who": who, "level": "scratch", "part": "arms"},
            {"do": "add", "sheet": {"id": "extra", "name": "extra", "side": "foes"}},
            {"do": "remove", "who": "extra"},
            {"do": "start"},
            {"do": "undo"},
        ]
    )


def wait_for_pushes(sender, listener):
    """Not only the heartbeat's snapshots."""

    def is_pushed():
        version = sender.do("say", text="Anyone there?")["version"]
        return "beforeend" in listener.until(lambda frame: version_in(frame) >= version)

    wait_until(is_pushed, "a push")


class Fight:
    """Remembers every command that it sends, and how each was answered."""

    def __init__(self, api):
        self.gm = open_fight(api)
        self.sent = {}
        self.done = set()
        self.refused = set()

    @property
    def unanswered(self):
        return self.sent.keys() - self.done - self.refused

    def play(self, socket, command=None):
        command = {"key": uuid.uuid4().hex} | (command or any_command())
        self.sent[command["key"]] = command
        answer = ask(socket, command)
        if is_ok(answer):
            self.done.add(command["key"])
        elif "could not use its database" not in answer:  # which leaves the outcome open
            assert "The server failed" not in answer
            self.refused.add(command["key"])
        return answer

    @contextlib.contextmanager
    def going_on(self, *apis):
        """A socket for each of these plays flat out, until the block ends or its server does."""
        is_over = threading.Event()

        def keep_playing(api):
            with (
                contextlib.suppress(WebSocketException, ConnectionError),
                replace(self.gm, api=api).socket() as socket,
            ):
                while not is_over.is_set():
                    self.play(socket)
                    socket.received.clear()

        with ThreadPoolExecutor(len(apis)) as pool:
            players = [pool.submit(keep_playing, api) for api in apis]
            try:
                yield
            finally:
                is_over.set()
                for player in players:
                    player.result()

    def wait_for(self, more):
        goal = len(self.done) + more
        wait_until(lambda: len(self.done) >= goal, f"{more} more commands")

    def check(self, server, api):
        """The log has no gap, has all that was answered as done, and has nothing refused."""
        version = replace(self.gm, api=api).view()["version"]
        assert list(saved_keys(server, self.gm.campaign)) == list(range(1, version + 1))
        keys = self.replay(server, api)
        assert len(keys) == len(set(keys))
        assert set(keys) >= self.done
        assert self.refused.isdisjoint(keys)
        return keys

    def replay(self, server, api):
        """Played again at a new table, the log is legal at each step and gives the same state."""
        keys = [key for key in saved_keys(server, self.gm.campaign).values() if key]
        again = open_fight(api)
        with again.socket() as socket:
            for key in keys:
                assert is_ok(ask(socket, self.sent[key])), self.sent[key]
                socket.received.clear()
        assert state_of(again) == state_of(replace(self.gm, api=api))
        return keys
