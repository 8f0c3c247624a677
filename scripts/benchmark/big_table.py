"""The costliest commands at the largest table: 200 combatants, and 30 seats that all listen.

It is a process of its own, so that reading its frames does not hold up the neighbour who is timed.
It prints each command's name, and when it began and ended on the system's monotonic clock.
"""

import asyncio
import json
import sys
import time
from collections.abc import Iterator
from typing import Any

import httpx

from benchmark.fights import gunhand
from benchmark.tables import Command, Table

SEATS = 30
COMBATANTS = 200
_REST = 0.2


def sheet(rules: str, number: int) -> dict[str, Any]:
    side = "heroes" if number < SEATS - 1 else "foes"
    named = {"id": f"c{number}", "name": f"Extra {number}", "side": side}
    return (gunhand(0, number) if rules == "deadlands" else {}) | named


def blast(rules: str) -> dict[str, Any]:
    """It catches everyone."""
    dazed = {"name": "Dazed", "modifier": -1, "rounds": 2}
    effects = [{"damage": "0" if rules == "fudge" else "Poor"}, {"condition": dazed}]
    return {"name": "Blast", "aim": {"shape": "burst", "size": 100}, "effects": effects}


def heavy_commands(rules: str) -> Iterator[Command]:
    """The heroes are there already."""
    foes = [sheet(rules, number) for number in range(SEATS - 1, COMBATANTS)]
    cast = [one["id"] for one in foes]
    yield {"do": "add_troupe", "members": [{"sheet": one} for one in foes]}
    yield {"do": "lay_mat", "width": 200, "height": 200}
    yield {"do": "copy_scene", "scene": "s1", "id": "again"}
    yield {"do": "give_power", "cast": cast, "power": blast(rules)}
    yield {"do": "use", "who": cast[0], "power": "Blast", "at": [100, 100]}
    if rules == "fudge":
        yield {"do": "set_rules", "ladder": {"3": "Mythic"}}
    yield {"do": "start"}
    if rules == "deadlands":
        yield {"do": "mark", "who": cast[0], "group": "Gang"}
    yield {"do": "wound_several", "cast": cast, "level": "scratch"}
    yield {"do": "add_condition_to_several", "cast": cast, "name": "Prone"}
    yield {"do": "end_fight"}
    yield {"do": "pass_time", "seconds": 3600}
    yield {"do": "show_scene", "scene": "again"}
    yield {"do": "undo"}
    yield {"do": "launch", "scene": "again"}
    yield {"do": "remove_mat"}


async def play(url: str, rules: str) -> list[tuple[str, float, float]]:
    async with httpx.AsyncClient(base_url=f"{url}/api/v1/", trust_env=False) as http:
        gm = (await http.post("campaigns", json={"name": "Big", "rules": rules})).json()
        invited = ({"invite": gm["invite"], "name": f"Player {n}"} for n in range(1, SEATS))
        players = [(await http.post("join", json=body)).json() for body in invited]
    table, spans = Table(), []
    table.version = len(players)
    address = f"{url.replace('http', 'ws', 1)}/ws/campaigns/{gm['id']}"
    await table.open(address, [seat["token"] for seat in (gm, *players)])
    for number, player in enumerate(players):
        await table.send(0, {"do": "add", "sheet": sheet(rules, number), "seat": player["seat"]})
    for command in heavy_commands(rules):
        await asyncio.sleep(_REST)
        began = time.monotonic()
        await table.send(0, command)
        spans.append((command["do"], began, time.monotonic()))
    await table.close()
    return spans


if __name__ == "__main__":
    print(json.dumps(asyncio.run(play(*sys.argv[1:]))))
