"""A gunfight in the town, under fog, with a scout who explores between fights."""

import asyncio
import base64
import time
from io import BytesIO
from typing import Any

from PIL import Image

from benchmark import town
from benchmark.fights import Gunfight
from benchmark.load import Times
from benchmark.tables import Command

PIXELS = 6000
_SQUARES = 100
_REST = 0.05
_SCOUTS_SEAT = 1


def _map_file() -> dict[str, Any]:
    """A Universal VTT file with a picture that is as costly to pack as a painted map."""
    bands = [Image.effect_noise((side, side), 40) for side in (100, 400, 1500)]
    picture, saved = Image.merge("RGB", [b.resize((PIXELS, PIXELS)) for b in bands]), BytesIO()
    picture.save(saved, "JPEG")
    size = {"x": _SQUARES, "y": _SQUARES}
    grid = {"map_origin": {"x": 0, "y": 0}, "map_size": size, "pixels_per_grid": PIXELS // _SQUARES}
    image = base64.b64encode(saved.getvalue()).decode()
    return {"format": 0.3, "resolution": grid, "line_of_sight": [], "portals": [], "image": image}


class TownFight(Gunfight):
    """The scout is a player's hero. A foe in the fog shoots by the GM's leave."""

    _step = 0  # on the route
    _fetched: frozenset[str] = frozenset()

    async def _set_scene(self) -> None:
        path = f"campaigns/{self.campaign}/scenes/import?square={town.SIDE / _SQUARES}"
        scene = (await self._post(path, _map_file(), self.tokens[0]))["scene"]
        self.version = (await self._view(0))["version"]
        await self.send(0, {"do": "set_scene", "scene": scene, "fog": "manual"})
        await self.send(0, {"do": "show_scene", "scene": scene})
        walls = town.walls()
        for first in range(0, len(walls), 250):
            await self.send(0, {"do": "add_walls", "walls": walls[first : first + 250]})
        for number in range(self._size):
            await self._place(number, town.place_of(number))
        await self.send(0, {"do": "set_scene", "fog": "sight"})
        await self.fetch_new_tiles()

    async def _get(self, path: str, seat: int) -> Any:
        headers = {"Authorization": f"Bearer {self.tokens[seat]}"}
        return (await self._http.get(self._server.url + path, headers=headers)).raise_for_status()

    async def _view(self, seat: int) -> Any:
        return (await self._get(f"/api/v1/campaigns/{self.campaign}", seat)).json()

    async def fetch_new_tiles(self) -> None:
        """At their finest. Asking the view for their addresses is counted too."""
        urls = {tile["url"] for tile in (await self._view(_SCOUTS_SEAT))["scene"]["tiles"]}
        await asyncio.gather(*(self._get(url, _SCOUTS_SEAT) for url in urls - self._fetched))
        self._fetched = frozenset(urls)

    async def explore(self, moves: int, times: Times | None = None) -> None:
        """With `times`, each move is timed, and so is its new floor, from the same start."""
        for _ in range(moves):
            self._step, started = self._step + 1, time.perf_counter()
            arrived = await self._place(0, town.ROUTE[self._step], _SCOUTS_SEAT)
            if times:
                times.by_command["move"].append((arrived - started) * 1000)
                await self.fetch_new_tiles()
                times.by_command["new_floor"].append((time.perf_counter() - started) * 1000)
                await asyncio.sleep(_REST)

    async def use_gate(self, count: int, times: Times) -> None:
        for state in ("open", "closed") * count:
            started = time.perf_counter()
            arrived = await self.send(0, {"do": "door", "wall": town.GATE, "state": state})
            times.by_command["door"].append((arrived - started) * 1000)
            await asyncio.sleep(_REST)

    async def start(self) -> None:
        await self._place(0, (2, 6.5))
        await self.send(0, {"do": "start"})

    async def stop(self) -> None:
        self._plan.clear()
        await self.send(0, {"do": "end_fight"})
        await self._place(0, town.ROUTE[self._step])

    def _enemies(self, number: int) -> range:
        return super()._enemies(number)[: town.NEAR_FOES]

    async def next_command(self) -> tuple[int, Command]:
        sender, command = await super().next_command()
        is_gms_shot = sender == 0 and command["do"] == "shoot"
        return sender, command | {"cover": 0} if is_gms_shot else command
