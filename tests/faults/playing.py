"""Play that owes nothing to dice, so that a saved history can be played again and compared."""

import contextlib
import itertools
import json
import random
import re
import sqlite3
import threading
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import httpx
import psycopg
from websockets.exceptions import WebSocketException

from tests.faults.moves import MINUTES, moves, set_the_table
from tests.support.journal import autosave, pages, picture_address, small_picture
from tests.support.party import Tab
from tests.support.servers import wait_until

NOT_SAVED = 503
_MAY_DIFFER = {"version", "table_version", "turn_version", "recent_rolls", "log", "journal"}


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


def _tile_paths(view):
    """The first tile, and all of the picture as the fog leaves it."""
    tiles = [tile["url"].rpartition("/")[2] for tile in view["scene"]["tiles"][:1]]
    return [f"picture/{slug}" for slug in (tiles and [*tiles, view["mat"]["picture"]])]


def _comparable(json_object):
    return {name: value for name, value in json_object.items() if name not in _MAY_DIFFER}


def saved_keys(server, campaign):
    """By version, straight from the database."""
    query = "SELECT version, key FROM combat_event WHERE campaign_id = {} ORDER BY version"
    if url := server.env.get("DATABASE_URL"):
        with psycopg.connect(url) as database:
            return dict(database.execute(query.format("%s"), [campaign]))
    with contextlib.closing(sqlite3.connect(server.data / "phudge.sqlite3")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return dict(database.execute(query.format("?"), [campaign]))


def wait_for_pushes(sender, listener):
    """Not only the heartbeat's snapshots."""

    def is_pushed():
        version = sender.do("say", text="Anyone there?")["version"]
        return "beforeend" in listener.until(lambda frame: version_in(frame) >= version)

    wait_until(is_pushed, "a push")


class Fight:
    """Remembers all that it sends, and how each was answered. Autosaves have keys too."""

    def __init__(self, api, rules="fudge"):
        self.rules, self.gm = rules, api.open_campaign(rules=rules)
        self.ann = api.join(self.gm.invite, "Ann")
        set_the_table(self.gm, self.ann)
        self.first_version = self.latest_version = self.gm.view()["version"]
        self.sent = {}
        self.typed = {}
        self.done = set()
        self.refused = set()
        self._rounds = itertools.count()

    @property
    def unanswered(self):
        return (self.sent.keys() | self.typed.keys()) - self.done - self.refused

    def play(self, socket, command):
        command = {"key": uuid.uuid4().hex} | command
        self.sent[command["key"]] = command
        answer = ask(socket, command)
        if is_ok(answer):
            self.done.add(command["key"])
            self.latest_version = max(self.latest_version, version_in(socket.received[-1]))
        elif "could not use its database" not in answer:  # which leaves the outcome open
            assert "The server failed" not in answer
            self.refused.add(command["key"])
        return answer

    def type(self, api, word="", key=""):
        """Ann adds a word from a device that has seen none of the others, so each is a merge."""
        key = key or uuid.uuid4().hex
        self.typed[key] = word or key
        answer = autosave(replace(self.ann, api=api), MINUTES, "", f"{self.typed[key]}\n", key)
        if answer.status_code != NOT_SAVED:
            assert self.typed[key] in answer.json()["text"]
            self.done.add(key)
        return answer.text

    def paste_a_picture(self, api):
        path = f"journal/add-picture?page={MINUTES}"
        answer = Tab.of(replace(self.ann, api=api)).post(path, files={"picture": small_picture()})
        if answer.status_code == NOT_SAVED:
            return answer.text
        return self.type(api, answer.json()["markup"])

    def look(self, api):
        """Fills that process's caches. No page fails, and none is older than the last answer."""
        at_least, ann = self.latest_version, replace(self.ann, api=api)
        answers = [ann.request("GET"), Tab.of(ann).get("journal/handout")]
        answers.append(Tab.of(replace(self.gm, api=api)).get("scene/attic/"))
        if answers[0].is_success:
            view = answers[0].json()
            assert view["version"] >= at_least
            answers += map(Tab.of(ann).get, _tile_paths(view))
        assert not [one for one in answers if one.is_server_error and one.status_code != NOT_SAVED]
        return ""

    def steps(self, api, socket, *, in_order=False):
        """One of everything. Yields the words of each answer."""
        steps = [*moves(self.rules, next(self._rounds)), self.type, self.paste_a_picture, self.look]
        for step in steps if in_order else random.sample(steps, len(steps)):
            yield step(api) if callable(step) else self.play(socket, step)
            socket.received.clear()

    def play_everything_once(self, api):
        """It leaves a handout on show, and a roll waiting."""
        with replace(self.gm, api=api).socket() as socket:
            answers = list(self.steps(api, socket, in_order=True))
        assert not self.refused | self.unanswered, answers

    def send_again(self, api):
        """As a browser does with what was cut off: its key makes a repeat harmless."""
        with replace(self.gm, api=api).socket() as socket:
            for key in self.unanswered:
                if key in self.typed:
                    self.type(api, self.typed[key], key)
                else:
                    self.play(socket, self.sent[key])

    @contextlib.contextmanager
    def going_on(self, *apis):
        """A socket for each of these plays flat out, until the block ends or its server does."""
        is_over = threading.Event()
        for api in set(apis):
            self.look(api)

        def keep_playing(api):
            with (
                contextlib.suppress(WebSocketException, ConnectionError, httpx.TransportError),
                replace(self.gm, api=api).socket() as socket,
            ):
                while True:
                    for _ in self.steps(api, socket):
                        if is_over.is_set():
                            return

        with ThreadPoolExecutor(len(apis)) as pool:
            players = [pool.submit(keep_playing, api) for api in apis]
            try:
                yield
            finally:
                is_over.set()
                for player in players:
                    player.result()

    def wait_for(self, more):
        for goal in range(len(self.done) + 1, len(self.done) + more + 1):
            wait_until(lambda goal=goal: len(self.done) >= goal, "one more command")

    def served(self, api):
        """The campaign as that process gives it out, less what is peculiar to this copy of it."""
        gm, ann = replace(self.gm, api=api), replace(self.ann, api=api)
        view, file = ann.view(), gm.export()
        (picture,) = (one["id"] for one in file["pictures"])
        drawn = [Tab.of(ann).get(path) for path in _tile_paths(view)]
        words = [view, gm.view(), file, pages(ann)["clue"], Tab.of(ann).get("journal/handout").text]
        text = json.dumps(words)
        for name, own in {"id": gm.campaign, "gm": gm.id, "ann": ann.id, "map": picture}.items():
            text = text.replace(own, name)
        assert all(one.is_success for one in drawn)
        return json.loads(text, object_hook=_comparable), [one.content for one in drawn]

    def saved_autosaves(self, api):
        """Their keys. None is there twice or in part, and each picture can be seen."""
        ann = replace(self.ann, api=api)
        words, keys = pages(ann)[MINUTES]["text"].split(), {v: k for k, v in self.typed.items()}
        assert not Counter(words) - Counter(keys.keys())
        for markup in filter(lambda word: word.startswith("!"), words):
            assert Tab.of(ann).get(picture_address(MINUTES, markup)).content.startswith(b"RIFF")
        return [keys[word] for word in words]

    def check(self, server, *apis):
        """Each version is one saved step: all that was answered as done, and nothing refused."""
        keys = self.replay(server, *apis)
        version = replace(self.gm, api=apis[0]).view()["version"]
        assert len(set(keys)) == len(keys) == version - self.first_version
        assert set(keys) >= self.done
        assert self.refused.isdisjoint(keys)
        return keys

    def replay(self, server, *apis):
        """At a new table, the log is legal at each step and leads to what every process serves."""
        keys = [key for key in saved_keys(server, self.gm.campaign).values() if key]
        again = Fight(apis[0], self.rules)
        with again.gm.socket() as socket:
            for key in keys:
                assert is_ok(ask(socket, self.sent[key])), self.sent[key]
                socket.received.clear()
        expected, typed = again.served(apis[0]), self.saved_autosaves(apis[0])
        for api in apis:
            assert self.served(api) == expected
        for api in apis[1:]:
            assert self.saved_autosaves(api) == typed
        return keys + typed
