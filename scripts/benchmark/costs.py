"""What each kind of command costs at a table of six seats, on a mat with 100 obstacles.

It runs in a process of its own, with a database of its own, and prints its figures as JSON.
"""

import json
import os
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from typing import Any

import django
from django.core.management import call_command

from benchmark.fights import FOE_HANDS, HEROES, gunhand
from benchmark.processes import ROOT, server_environment
from benchmark.tables import SOCKETS

OBSTACLES = 100
TABLES = 8
TURNS = 24  # at each
Samples = defaultdict[str, list[float]]


class Fight:
    """It imports the project only once Django has been set up."""

    def __init__(self, number: int, size: int, samples: Samples) -> None:
        from combat.table.seats import seating, tokens

        table, gm = seating.open_campaign("Costs", "deadlands")
        self.table, self.token, self.samples = table, tokens.seat_token(table, gm), samples
        seats = [seating.add_player(table.id, f"Player {n}")[1].seat for n in range(1, SOCKETS)]
        for place in range(size):
            sheet, seat = gunhand(number, place), seats[place] if place < len(seats) else None
            is_ganged = place >= HEROES and size > HEROES + FOE_HANDS
            group = f"Gang {place % FOE_HANDS}" if is_ganged else ""
            self.do("add", sheet=sheet, seat=seat, group=group)
            if place < HEROES:
                self.do("always_keep_best", who=sheet["id"])
        self.do("lay_mat")
        for n in range(OBSTACLES):
            self.do("add_obstacle", x=n % 20 * 2, y=n // 20 * 6, width=1, height=1)
        self.do("start", measured_as="start")

    def do(self, do: str, measured_as: str = "", **arguments: Any) -> None:
        from combat.live import frames
        from combat.table.commands import submission
        from combat.table.commands.envelope import Envelope

        started = time.process_time()
        receipt = submission.submit(self.table.id, self.token, Envelope({"do": do, **arguments}))
        committed = time.process_time()
        if receipt.change is None:
            raise RuntimeError(f"{do} changed nothing.")
        self.table = receipt.change.after
        if measured_as:
            sent = frames.push(receipt.change)["frames"].values()
            self.samples[f"{measured_as}_html_ms"].append((time.process_time() - committed) * 1000)
            self.samples[f"{measured_as}_rules_ms"].append((committed - started) * 1000)
            self.samples[f"{measured_as}_kb"].append(sum(len(one.encode()) for one in sent) / 1000)

    def play_turn(self, turn: int) -> None:
        size = len(self.table.state.combatants)
        if self._current() is None:
            self.do("deal", f"deal_{size}")
        who, everyone = self._current() or "", list(self.table.state.combatants)
        target = everyone[turn % HEROES + HEROES * (everyone.index(who) < HEROES)]
        shot = {"weapon": "Revolver", "mode": "aimed", "targets": [target], "range": "short"}
        self.do("shoot", f"shot_{size}", who=who, **shot)
        for wound in self.table.state.combatants[target].wounds:
            self.do("heal", "heal", who=target, level=wound.level)
        self.do("wound", f"wound_{size}", who=target, level="hurt")
        self.do("heal", "heal", who=target, level="hurt")
        self.do("end_turn", f"end_turn_{size}", who=who)

    def _current(self) -> str | None:
        return self.table.state.fight.current if self.table.state.fight else None

    def move_an_obstacle(self) -> None:
        from combat import models

        self.do("move_obstacle", "obstacle", obstacle=OBSTACLES // 2, x=3, y=3)
        row = models.Event.objects.get(campaign=self.table.id, version=self.table.version)
        self.samples["obstacle_undo_bytes"].append(len(json.dumps(row.reversal)))


def measure() -> dict[str, float]:
    """Means, after one table has warmed the process up."""
    from combat.rules.chance import Luck
    from combat.table.commands import submission
    from phudge_site.server import memory

    submission._LUCK = Luck(1)
    samples: Samples = defaultdict(list)
    for number, size in enumerate([12] * (TABLES + 1) + [120] * 2):
        fight = Fight(number, size, samples if number else defaultdict(list))
        for turn in range(TURNS):
            fight.play_turn(turn)
        fight.move_an_obstacle()
        if not number:
            memory.settle()  # as the server does
    kept = sorted(name for name in samples if not name.startswith(("start", "heal")))
    figures = {name: round(statistics.mean(samples[name]), 2) for name in kept}
    return figures | {"end_turn_12_most_kb": max(samples["end_turn_12_kb"])}


def main() -> None:
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=ROOT) as data:
        environment = server_environment(data)
        os.environ.clear()
        os.environ.update(environment, DJANGO_SETTINGS_MODULE="phudge_site.settings")
        sys.path.insert(0, str(ROOT))
        django.setup()
        call_command("migrate", verbosity=0)
        print(json.dumps(measure()))


if __name__ == "__main__":
    main()
