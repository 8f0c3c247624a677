"""The socket of a GM who is building a scene. It draws its own frames, so others pay nothing."""

from dataclasses import replace

from combat.live import frames, pages
from combat.live.consumer import TableConsumer
from combat.live.frames import Push
from combat.rules.engine.game import AnyGame
from combat.screens.diff import changed
from combat.screens.fragment import Screen
from combat.table.commands.envelope import Envelope
from combat.table.commands.in_scene import in_scene
from combat.table.errors import NoSeat, RulesChanged
from combat.table.seats import tokens
from combat.table.storage.snapshot import Seat, Table

LEAVE = '<div id="leave"></div>'  # the scene has been shown or deleted: go to the table


class BuilderConsumer(TableConsumer):
    shares_signals = False  # pings and rulers belong to the scene that is shown
    _game: AnyGame
    _screen: Screen | None = None  # as it was last sent

    @property
    def scene(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["scene"])

    async def _play(self, envelope: Envelope) -> Push | None:
        command = in_scene(self._game, self.scene, envelope.command)
        return await super()._play(replace(envelope, command=command))

    async def _frame_for(self, push: Push) -> str:
        return await self._catch_up() if self._address and push["version"] > self._version else ""

    def _confirm(self, seen: int, shown: int = 0) -> None:
        """This page does not show the table, so nothing counts as seen."""

    def _sit(self) -> tuple[Table, Seat, str]:
        table, seat = tokens.sit(self._token, self.campaign)
        if not seat.is_gm:
            raise NoSeat
        self._game = table.game
        try:
            builder = table.builder(self.scene)
        except RulesChanged:
            return self._sit()
        if builder is None:
            return table, seat, LEAVE
        now = pages.whole_page(builder, seat)
        was = now if self._screen is None and table.version == self._version else self._screen
        self._screen = now
        return table, seat, frames.heartbeat(table.version) + frames.swaps(changed(was or {}, now))
