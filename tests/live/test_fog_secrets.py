"""Two tables that differ only behind the fog send a player and the TV the very same bytes."""

import json
import re

from combat.live import frames, webhook
from combat.rules.chance import Luck
from combat.table.commands import submission
from combat.table.commands.envelope import Envelope
from combat.table.storage import store
from tests.support.fog import CORNER, DOORWAY, build_house
from tests.support.party import Party, Tab
from tests.support.wiretap import BLOWS, everything_by_http

BANDIT = {"name": "Bandit", "side": "foes"}
_PRESENCE = re.compile(r'<div id="here" [^/]*')  # in the order of the seats' random ids
_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ][\d:.]+(Z|\+00:00)?|\b\d\d?:\d\d\b")
_CODES = re.compile(r'\b[A-Za-z0-9]{64}\b|%3Csvg[^"]*qrline[^"]*')  # a form's, and a link's QR
_NEW_PAGE = re.compile(r'(?<=page=)"?\w{10}\b')  # the random id that a journal page would get


def wall(start, end, **fields):
    return {"from": start, "to": end, **fields}


# In both, the hall's east wall has a door from 9 to 11, and behind it is a cupboard.
IN_BOTH = [
    wall([20, 9], [20, 11], kind="door", id="door"),
    *(wall([20, 8], [23, 8]), wall([23, 8], [23, 12]), wall([23, 12], [20, 12])),
]
PLAIN = {
    "walls": [wall([20, 0], [20, 9]), wall([20, 11], [20, 20]), wall([30, 0], [30, 9], id="x")],
    "door": wall([30, 9], [30, 11], kind="door", id="far"),
    "obstacle": {"x": 25, "y": 2, "width": 1, "height": 1},
    "lurker": ("Cole", [25, 15], [26, 15]),
    "bandits": 1,
    "bolt hole": ([22, 19], [24, 19]),
}
DEVIOUS = {
    "walls": [
        *(wall([20, 0], [20, 3]), wall([20, 3], [20, 5], kind="secret", id="x")),
        *(wall([20, 9], [20, 5]), wall([20, 11], [20, 20]), wall([20, 16], [28, 16])),
    ],
    "door": wall([35, 2], [35, 4], kind="secret", id="far"),
    "obstacle": {"x": 20.5, "y": 13, "width": 3, "height": 2, "label": "Safe", "kind": "tall"},
    "lurker": ("Xyzzy", [20.5, 2], [22, 5]),
    "bandits": 4,
    "bolt hole": ([38, 1], [38, 5]),
}


class Twin(Party):
    """It keeps all that Ann and the TV are sent."""

    def __init__(self, api, rules, monkeypatch):
        super().__init__(api, rules)
        self.tv, self.monkeypatch, self.got = self.add_seat("TV", "spectator"), monkeypatch, {}

    def do(self, do, /, by=None, **arguments):
        """The dice follow from the version, so that none rolled in the fog shift the rest."""
        self.monkeypatch.setattr(submission, "_LUCK", Luck(store.cached(self.id).version))
        envelope = Envelope({"do": do, **arguments})
        change = submission.submit(self.id, (by or self.gm).token, envelope).change
        table, sent = change.after, frames.push(change)["frames"]
        pushed = [sent[frames.address(table.seats[seat.id])] for seat in (self.ann, self.tv)]
        posted = [webhook._call(table), webhook._news(change)]
        self.got[f"push {table.version} {do}"] = "".join(pushed + posted)

    def ask(self, command):
        """Its preview, its odds and its refusal."""
        answers = [
            Tab.of(self.ann).post("preview", json=command),
            self.ann.request("POST", "/odds", json=command),
            refused := self.ann.send(command),
        ]
        assert refused.is_client_error, refused.text
        self.got[f"{len(self.got)} {command}"] = "".join(one.text for one in answers)

    def to_turn_of(self, who):
        if store.cached(self.id).state.fight.current != who:
            self.do("give_turn", who=who)

    def play(self, secrets):
        self.prepare_house(secrets)
        self.explore(secrets)
        self.fight(secrets)
        self.got["catch up"] = Tab.of(self.ann).read("dialog/missed?since=1")
        self.got |= everything_by_http(self.ann, self.gm.invite, ["bart"])
        for path in ("", "poll", "history"):
            self.got[f"tv {path}"] = Tab.watching(self.tv).read(path)
        for word in ("Xyzzy", "Cole", "Bandit", "door"):
            self.got[f"search {word}"] = Tab.of(self.ann).read(f"history?q={word}")
        return {self.anonymous(where): self.anonymous(text) for where, text in self.got.items()}

    def prepare_house(self, secrets):
        name, at, _ = secrets["lurker"]
        self.do("open_session")
        self.do("remove", who="rat")
        build_house(self.do, walls=[*IN_BOTH, *secrets["walls"]])
        self.do(
            "add", scene="house", sheet={"id": "bart", "name": "Bart", "side": "foes"}, at=CORNER
        )
        self.do("add", scene="house", sheet={"id": "lurker", "name": name, "side": "foes"}, at=at)
        self.do("show_scene", scene="house")
        self.do("add_walls", walls=[secrets["door"]])
        self.do("add_obstacle", **secrets["obstacle"])
        self.do("add_label", text=name, at=at)
        self.do("add", sheet=BANDIT, count=secrets["bandits"], at=[37, 15])
        self.do("add", sheet=BANDIT, at=[10, 3])

    def explore(self, secrets):
        self.do("place", by=self.ann, who="ace", to=DOORWAY)
        for to in ([21, 4], [21, 14], [31, 10]):
            self.ask({"do": "place", "who": "ace", "to": to})
        for name in ("x", "far"):
            self.ask({"do": "door", "who": "ace", "wall": name, "state": "open"})
        self.do("door", by=self.ann, who="ace", wall="door", state="open")
        self.do("door", wall="far", state="open")
        self.do("place", who="bart", to=secrets["bolt hole"][0])
        self.do("place_several", cast=["bart", "lurker", "bo"], offset=[0, 0.5])
        self.do("undo")

    def fight(self, secrets):
        self.do("start", combatants=["ace", "bo", "bart", "lurker"])
        if self.rules == "deadlands":
            self.do("deal")
            if store.cached(self.id).state.fight.phase != "turns":
                self.do("keep_best_for_all")
        for who, to in (("lurker", secrets["lurker"][2]), ("bart", secrets["bolt hole"][1])):
            self.to_turn_of(who)
            self.do("move", who=who, to=to)
        self.do("wound", who="lurker", level="scratch")
        self.to_turn_of("ace")
        for target in ("bart", "lurker"):
            self.ask(BLOWS[self.rules] | {"who": "ace", "target": target})
        for to in ([21, 4], [21, 14], [23.5, 10]):
            self.ask({"do": "move", "who": "ace", "to": to})

    def anonymous(self, text):
        """Without the clock, and the random ids of the table and its seats."""
        seats = (self.gm, self.ann, self.bob, self.tv)
        for number, name in enumerate(
            [*(seat.token for seat in seats), self.gm.invite, self.id, *(seat.id for seat in seats)]
        ):
            text = text.replace(name, f"<{number}>")
        text = _NEW_PAGE.sub("", text)
        return _CODES.sub("", _TIME.sub("", _PRESENCE.sub("", text)))


def test_what_lies_behind_the_fog_changes_nothing_that_players_are_sent(local, rules, monkeypatch):
    twins = [Twin(local, rules, monkeypatch) for _ in range(2)]
    plain, devious = twins[0].play(PLAIN), twins[1].play(DEVIOUS)
    assert list(plain) == list(devious)
    for where, text in plain.items():
        assert re.split("[<,]", text) == re.split("[<,]", devious[where]), where

    view = json.loads(devious["api "])
    assert set(view["combatants"]) == {"ace", "bo", "bart", "bandit"}
    assert view["combatants"]["bart"]["last_seen"] == CORNER
    assert {one["kind"] for one in view["scene"]["walls"]} == {"wall", "door"}
    assert "Bart comes into sight" in re.sub("<[^>]*>", "", devious["catch up"])
    assert any(where.startswith("recap") for where in devious)
    assert "Xyzzy" in json.dumps(twins[1].gm.view())
