"""A Deadlands gunfight in Main Street that goes on for as long as it is measured."""

import itertools
import random
import re
from collections import deque
from typing import Any, Self

import httpx

from benchmark.processes import Process
from benchmark.tables import SOCKETS, Command, Table

HEROES = 6
FOE_HANDS = 6
ROUNDS_IN_A_GUN = 6
_TABLES = itertools.count(1)
_TURN = re.compile(r'data-acting="([^"]*)"')
_WOUND = re.compile(r'a hit[^<:]*:</em> <em class="wound">([^<]+)<')


def gunhand(table: int, number: int) -> dict[str, Any]:
    """Armoured, so that no one shot puts anyone down and the fight keeps its size."""
    return {
        "id": f"t{table}c{number}",
        "name": f"Gunhand {table}.{number}",
        "side": "heroes" if number < HEROES else "foes",
        "attributes": {"Health": "Great"},
        "skills": {"Shootin'": "Fair", "Fightin'": "Fair", "Guts": "Good", "Ridin'": "Fair"},
        "armour": 2,
        "weapons": [{"name": "Revolver", "state": "drawn"}, "Knife"],
    }


def place_in_street(number: int) -> tuple[float, float]:
    """The heroes at one end and the foes beyond them, with nothing between."""
    rank, file = divmod(number, 3)
    return (3 + rank * 2 if number < HEROES else 24 - rank % 8 * 2), 16.5 + file * 1.8


class Gunfight(Table):
    """Each turn: a shot or a reload, a wound given or taken off by the GM, and the turn's end."""

    def __init__(self, server: Process, http: httpx.AsyncClient, combatants: int = 12) -> None:
        super().__init__()
        self._server, self._http, self._size = server, http, combatants
        # Each table has its own names, or what is drawn for one would serve them all.
        self._table = next(_TABLES)
        self._random = random.Random(self._table)
        self._plan: deque[tuple[int, Command]] = deque()
        self._loaded = [ROUNDS_IN_A_GUN] * combatants
        self._wounds: deque[tuple[str, str]] = deque()
        self._target = ""
        self._current: str | None = None
        self.campaign = ""
        self.tokens: list[str] = []

    async def _post(self, path: str, body: Command, token: str = "") -> Any:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        response = await self._http.post(
            f"{self._server.url}/api/v1/{path}", json=body, headers=headers
        )
        return response.raise_for_status().json()

    async def seat(self) -> list[str]:
        gm = await self._post("campaigns", {"name": "Benchmark", "rules": "deadlands"})
        names = [f"Player {number}" for number in range(1, SOCKETS)]
        players = [await self._post("join", {"invite": gm["invite"], "name": n}) for n in names]
        self.campaign, self.tokens = gm["id"], [seat["token"] for seat in (gm, *players)]
        self.version = len(players)
        return [player["seat"] for player in players]

    @property
    def address(self) -> str:
        return f"ws://127.0.0.1:{self._server.port}/ws/campaigns/{self.campaign}"

    async def set_up(self) -> Self:
        seats = await self.seat()
        await self.open(self.address, self.tokens)
        for number in range(self._size):
            add: Command = {"do": "add", "sheet": gunhand(self._table, number)}
            add |= {"seat": seats[number]} if number < len(seats) else {}
            if number >= HEROES and self._size > HEROES + FOE_HANDS:
                add["group"] = f"Gang {number % FOE_HANDS}"
            await self.send(0, add)
            if number < HEROES:
                await self.send(0, {"do": "always_keep_best", "who": add["sheet"]["id"]})
        await self._set_scene()
        return self

    async def _set_scene(self) -> None:
        """With its picture, walls and obstacles. Fog is measured in the town."""
        await self.send(0, {"do": "add_scene", "id": "street", "ready_made": "Main Street"})
        await self.send(0, {"do": "set_scene", "scene": "street", "fog": "off"})
        await self.send(0, {"do": "show_scene", "scene": "street"})
        for number in range(self._size):
            await self._place(number, place_in_street(number))
        await self.send(0, {"do": "start"})

    def _id(self, number: int) -> str:
        return str(gunhand(self._table, number)["id"])

    async def _place(self, number: int, at: tuple[float, float], sender: int = 0) -> float:
        return await self.send(sender, {"do": "place", "who": self._id(number), "to": at})

    def notice(self, number: int, message: str) -> None:
        if number:
            return
        if turn := _TURN.search(message):
            self._current = turn[1] or None
        if hit := _WOUND.search(message.partition('hx-swap-oob="beforeend')[2]):
            self._wounds.append((self._target, hit[1]))

    async def next_command(self) -> tuple[int, Command]:
        if not self._plan:
            self._plan_turn()
        return self._plan.popleft()

    def _enemies(self, number: int) -> range:
        return range(HEROES, self._size) if number < HEROES else range(HEROES)

    def _plan_turn(self) -> None:
        if self._current is None:
            self._plan.append((0, {"do": "deal"}))
            return
        number = int(self._current.partition("c")[2])
        sender = number + 1 if number < SOCKETS - 1 else 0
        gun = {"who": self._current, "weapon": "Revolver"}
        # The GM takes each wound off again before anyone's boxes can fill.
        while self._wounds:
            who, level = self._wounds.popleft()
            self._plan.append((0, {"do": "heal", "who": who, "level": level}))
        self._target = f"t{self._table}c{self._random.choice(self._enemies(number))}"
        if self._loaded[number]:
            self._loaded[number] -= 1
            shot = {"do": "shoot", "mode": "aimed", "targets": [self._target], "range": "short"}
            self._plan.append((sender, gun | shot))
        else:
            self._loaded[number] = ROUNDS_IN_A_GUN
            self._plan.append((sender, gun | {"do": "reload"}))
        if self._random.random() < 0.5:
            self._plan.append((0, {"do": "wound", "who": self._target, "level": "Hurt"}))
            self._wounds.append((self._target, "Hurt"))
        self._plan.append((sender, {"do": "end_turn", "who": self._current}))
