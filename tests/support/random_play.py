"""Random play, and what must hold after every command of any game.

A game subclasses `RandomPlay` to say who is at the table, which values suit its arguments and
what moves its fights along. Hypothesis supplies the randomness, and a failure lists the commands.
"""

import contextlib
import copy
import json
from dataclasses import replace

from hypothesis import note
from hypothesis import strategies as st

from combat.exchange.campaign.states import check_state
from combat.rules.chance import Luck
from combat.rules.engine import documents, reversals, runner
from combat.rules.engine.events import Told
from combat.rules.engine.perception import perceive
from combat.rules.engine.view import view_of
from combat.rules.engine.viewer import GM
from combat.rules.groups.targets import members_to_play
from combat.rules.powers.modifiers import is_stunned
from combat.rules.powers.resolving import PowerUsed
from combat.rules.refusal import Refusal
from tests.support.random_powers import Inventor
from tests.support.rehearsal import ANN, BOB, SEATS, WATCHER, Table, everything_shown

randomness = st.randoms(use_true_random=True)
VIEWERS = (GM, ANN, BOB, WATCHER)
SCENE_COMMANDS = ("show_scene", "copy_scene", "delete_scene", "launch")
UNAIMED = ("self", "enemies", "friends")
JUNK = (
    *(None, True, False, 0, -1, 7, 10**30, -(10**400), 0.5, 1e308, float("nan"), float("inf")),
    *("", " ", "-", "'", "0", "none", "dead", "Fair", "٣", "²", "\x00", "\ud800", "x" * 20_000),
    *("{who}", "{0.__class__}", "%s", "<b hx-get='/'>", "=1+1", "1d0", "9" * 5000),
    *([], [[]], [None], [{}], [""], [1, 2], [1e308, -1e308], [{"name": []}], [{"name": "x"}]),
    *({}, {"": ""}, {"name": None}, {"name": "x", "level": {}}, {"\ud800": 1}, {"kind": []}),
)


def _through_json(data):
    return json.loads(json.dumps(data, allow_nan=False, ensure_ascii=False).encode())


class RandomPlay:
    rules: str
    cast: tuple[dict, ...]  # the arguments of `add`; no name may be part of another
    # How much more or less often than the rest to try a command.
    weights = {"end_fight": 0.2, "remove": 0.4, "pass_time": 0.5, "undo": 2}
    weights |= {"flee": 0.4, "surrender": 0.4, "use": 20}

    def __init__(self, random):
        self.random = random
        self.table = Table(rules=self.rules)
        self.cast = tuple(one | {"sheet": self.empowered(one["sheet"])} for one in self.cast)
        self.table = Table(*self.cast, rules=self.rules, **self.options())

    def empowered(self, sheet):
        """Unless it has powers already."""
        return {"powers": self.inventor.powers(self.game.types.sheet.model_validate(sheet))} | sheet

    @property
    def game(self):
        """A command may change the rules."""
        return self.table.game

    @property
    def inventor(self):
        return Inventor(self.game, self.random)

    @property
    def state(self):
        return self.table.state

    # What a game supplies.

    def options(self):
        return {}

    def way_forward(self):
        """A command of the GM's that moves the fight along. None only if nobody can act."""
        fight = self.state.fight
        if fight is None:
            return {"do": "start"} if self.state.combatants else None
        return fight.current and {"do": "end_turn", "who": fight.current}

    def weight(self, do):
        if do == "play_group" and members_to_play(self.game, self.state):
            return 30
        return self.weights.get(do, 1)

    def actor(self, do):
        """Who should try a command: mostly whoever has the turn."""
        current = self.state.fight and self.state.fight.current
        return current if current and self.random.random() < 0.7 else self.anyone()

    def values(self, one):
        """Sensible values by argument name, or by `command.argument`. `one` is the actor."""
        levels, sheet = (
            self.game.ruleset.ladder.between(-2, 2),
            self.random.choice(self.cast)["sheet"],
        )
        some = [self.anyone() for _ in range(self.random.randint(1, 3))]
        return {
            "target": some,
            "targets": [some[:1], some],
            "combatants": [some, list(self.state.combatants)],
            "start.surprised": [some[:1]],
            "add.sheet": [sheet | {"id": None, "name": f"New{self.table.version}x"}],
            "edit.sheet": [{"notes": "Tired"}, {"private_notes": "Afraid"}, {"side": "foes"}]
            + [{key: sheet[key]} for key in sorted(sheet.keys() - {"id", "name"})],
            "options": [self.options()],
            "count": [1, 3],
            "seat": [*SEATS, None],
            "group": ["", "Gang"],
            "trait": [*one.sheet.listed_traits(), "Juggling"],
            "difficulty": levels,
            "level": [*self.game.ruleset.track.levels, *self.game.ruleset.track.levels[:2], "dead"],
            "name": ["Stunned", "Blessed"],
            "text": ["Howdy"],
            "modifier": [-2, 1],
            "rounds": [1, 3],
            "seconds": [3, 300, 600_000],
            "typed": ["-1", "++++", "---- 0"],
            "to": [[self.random.uniform(0, 30), self.random.uniform(0, 30)], one.at or [1, 1]],
            **dict.fromkeys(("x", "y", "width", "height"), (5, 20)),
            "obstacle": [1],
            **{f"{do}.scene": ["s1", "s2"] for do in SCENE_COMMANDS},
            "send.to": ["s1"],
            "cast": [some],
            "steps": [{one.id: step} for step in self.group_steps(some[0])],
            "play_group.cover": [{some[0]: 1}, {}],
            "power": [power.name for power in one.sheet.powers] or ["Zap"],
            "left": [0, 1],
            "use.at": [self.state.combatants[some[0]].at or [5, 5]],
            "pick_condition.name": [terms.name for terms in self.game.conditions.usual],
            **dict.fromkeys(("strike.blow", "attack.blow"), ("pulled", "grab")),
        }

    def group_steps(self, target):
        moves = ("closer", "stay", [self.random.uniform(0, 30), 5])
        return [{}, *({"target": target, "move": move} for move in moves)]

    def check(self, before, command):
        """The game's own invariants, after a command that was accepted."""

    # Making commands.

    def anyone(self):
        return self.random.choice(list(self.state.combatants) or ["nobody"])

    def command(self):
        if not self.state.combatants:
            return {"do": "add", **self.cast[0]}
        kinds = self.game.command_named
        (do,) = self.random.choices(list(kinds), [self.weight(do) for do in kinds])
        who = self.actor(do)
        values = self.values(self.state.combatants[who]) | {"who": [who]}
        command = {"do": do}
        for name, field in kinds[do].model_fields.items():
            flags = [True, False] if field.annotation in (bool, bool | None) else None
            choices = values.get(f"{do}.{name}") or values.get(name) or flags
            is_needed = field.is_required() or name == "sheet"
            if is_needed or (choices and self.random.random() < 0.3):
                command[name] = self.random.choice(choices or JUNK)
        return command | self.with_powers(command, values)

    def with_powers(self, command, values):
        """Arguments that must agree with each other, or are too costly to make each time."""
        if command["do"] == "give_power":
            return {"power": self.inventor.used("Zap")}
        if command["do"] == "add_condition" and self.random.random() < 0.5:
            return self.inventor.condition()
        if command["do"] != "use" or command.keys() & {"at", "targets"}:
            return {}
        user = self.state.combatants[command["who"]]
        aim = (power := user.sheet.power(command["power"])) and power.aim
        if aim and aim.is_area and self.state.floor and user.at:
            return {"at": values["use.at"][0]}
        return {"targets": values["targets"][0]} if aim and aim.shape not in UNAIMED else {}

    def spoil(self, value):
        """Put junk somewhere inside a command."""
        if not isinstance(value, dict | list) or not value or self.random.random() < 0.1:
            return self.random.choice(JUNK)
        place = self.random.choice(list(value) if isinstance(value, dict) else range(len(value)))
        spoilt = copy.copy(value)
        spoilt[place] = self.spoil(value[place])
        return spoilt

    def junk(self):
        command = self.command()
        fields = list(self.game.command_named[command["do"]].model_fields) or ["do"]
        field = self.random.choice(fields)
        return command | {field: self.spoil(command.get(field))}

    def sender(self, command):
        who = command.get("who")
        one = self.state.combatants.get(who) if isinstance(who, str) else None
        owner = SEATS.get(one and one.seat, GM)
        return self.random.choices((GM, owner, ANN, BOB, WATCHER), (10, 10, 1, 1, 0.3))[0]

    # Playing them.

    def play(self, steps, junk=0.0):
        for _ in range(steps):
            forward = self.way_forward()
            if forward and self.random.random() < (0.05 if junk else 0.2):
                assert self.attempt(forward, GM), "the fight cannot go on"
            else:
                command = self.junk() if self.random.random() < junk else self.command()
                self.attempt(command, self.sender(command))
        self.check_that_rounds_go_by()
        return self

    def attempt(self, command, sender):
        note(f"{sender.name}: {command!r:.300}")
        before, saved = self.state, self.saved(self.state)
        with contextlib.suppress(Refusal):
            runner.preview(self.game, before, runner.parse(self.game, command), sender)
        try:
            told, reason = self.table.send(command, Luck(self.random.getrandbits(32)), sender), None
        except Refusal as refusal:
            told, reason = (), refusal.reason
        assert self.saved(before) == saved, "a command altered the state that it was given"
        if reason is not None:
            assert self.state is before
            assert _through_json(reason).endswith("."), "a refusal is a sentence"
            return False
        assert sender is not WATCHER
        self.check_saving_and_undo(before)
        self.check_events(before, told)
        self.check_views()
        self.check_uses(before, command, told)
        assert self.way_forward() or all(is_stunned(o) for o in self.state.fighters() if o.is_up)
        assert not any(one.gave_up for one in self.state.fighters())
        self.check(before, command)
        return True

    def saved(self, state):
        combatants = [documents.dump(one) for one in state.combatants.values()]
        fight = state.fight and documents.dump(state.fight)
        return documents.dump(state.setting), combatants, fight

    def check_saving_and_undo(self, before):
        loaded = documents.load_state(self.game, *_through_json(self.saved(self.state)))
        assert loaded == self.state
        check_state(self.game, loaded, loaded.combatants)  # as an import would
        changes = _through_json(reversals.reversal(before, self.state))
        undone = reversals.reverse(
            self.game, replace(loaded, offstage=self.state.offstage), changes
        )
        assert undone == before
        assert list(undone.combatants) == list(before.combatants)

    def check_events(self, before, told):
        ladder = self.game.ruleset.ladder
        for item in told:
            loaded = Told.load(_through_json(item.dump()))
            for viewer in VIEWERS:
                if event := item.seen_by(viewer):
                    line = event.line(ladder)
                    assert line.text
                    assert line == loaded.seen_by(viewer).line(ladder)
                    assert all(roll.working(ladder) for roll in line.rolls)
        heard = repr([event.dump() for item in told if (event := item.seen_by(WATCHER))])
        everyone = [*before.combatants.values(), *self.state.combatants.values()]
        in_sight = " ".join(f"{one.name} {one.group}" for one in everyone if not one.hidden)
        # Not a name made of junk, which might be said for some other reason.
        proper = ("New", *(one["sheet"]["name"] for one in self.cast))
        for name in {one.name for one in everyone if one.name.startswith(proper)}:
            assert name in in_sight or name not in heard, "the log names the hidden"

    def check_views(self):
        for viewer in VIEWERS:
            view = view_of(perceive(self.game, self.state, viewer))
            _through_json(view)
            shown = everything_shown(self.game, self.state, viewer, view)
            for one in self.state.combatants.values():
                assert viewer.sight(one) or repr(one.id) not in shown, "a view has the hidden"

    def check_uses(self, before, command, told):
        """A power is used only by someone who is awake and has a use left, and that is spent."""
        for one in self.state.combatants.values():
            assert all(one.uses_left(p) in range(p.uses + 1) for p in one.sheet.powers if p.uses)
        if command["do"] == "use" and any(isinstance(item.event, PowerUsed) for item in told):
            was, now = (state.combatants[command["who"]] for state in (before, self.state))
            assert was.is_up
            assert not is_stunned(was)
            if (power := was.sheet.power(command["power"])) and power.uses:
                assert now.uses_left(power) == was.uses_left(power) - 1

    def check_that_rounds_go_by(self):
        if self.state.fight is None:
            return
        target = self.state.fight.round + 2
        for _ in range(20 + 10 * len(self.state.combatants)):
            if self.state.fight.round >= target or not (forward := self.way_forward()):
                return
            note(f"GM: {forward}")
            self.table.send(forward, Luck(self.random.getrandbits(32)))
        raise AssertionError("the round never ends")
