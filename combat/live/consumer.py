"""One browser's socket: commands come in as JSON, and regions go out as HTML."""

import asyncio
import logging
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl

from django.http import parse_cookie

from combat.live import broadcast, credentials, frames, observers, presence, signals
from combat.live.database_thread import apart, in_worker
from combat.live.frames import Push
from combat.live.heartbeat import pulse
from combat.live.lean_consumer import LeanConsumer
from combat.live.web_push import calling
from combat.rules.refusal import Refusal
from combat.table.commands import submission
from combat.table.commands.envelope import Envelope, open_envelope, read_json
from combat.table.commands.slow_commands import is_slow
from combat.table.errors import NoSeat, NotSaved
from combat.table.seats import tokens
from combat.table.storage.snapshot import Change, Seat, Table

UNSEATED = 4403
MOST_SOCKETS_A_SEAT = 50  # in one process; past that a page plays on by polling
logger = logging.getLogger(__name__)


class TableConsumer(LeanConsumer):
    shares_signals = True
    campaign = ""
    seat = ""
    device = ""
    _address = ""
    _is_gm = False
    here: frozenset[str] = frozenset()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            pulse.discard(self)

    async def connect(self) -> None:
        self.campaign = self.scope["url_route"]["kwargs"]["campaign"]
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        cookie = parse_cookie(headers.get(b"cookie", "")).get(
            credentials.cookie_name(self.campaign)
        )
        self._token = credentials.bearer(headers.get(b"authorization", "")) or cookie or ""
        query = dict(parse_qsl(self.scope["query_string"].decode("latin-1")))
        self._watch, shown = query.get("watch", ""), query.get("version", "")
        self._version = int(shown) if shown.isdecimal() and len(shown) < 19 else -1
        # Listen first and read second, so that nothing falls between the two.
        await self._listen()
        try:
            seat, frame = await self._read_table()
        except Refusal:
            await self.close()
            return
        if pulse.count(self.campaign, seat.seat) >= MOST_SOCKETS_A_SEAT:
            await self.close()
            return
        self._address, self.seat, self._is_gm = frames.address(seat), seat.seat, seat.is_gm
        self.device = presence.device(seat.seat, self.channel_name)
        self.here = await presence.update(self.campaign, [self.device])
        await self.accept()
        await self.send(frame + frames.presence(self.here))
        pulse.add(self)
        await presence.announce(self.campaign, self.here)

    async def disconnect(self, code: int) -> None:
        pulse.discard(self)
        async with broadcast.if_redis_answers():
            group = broadcast.group_of(self.campaign)
            await self.channel_layer.group_discard(group, self.channel_name)
        if self.device:
            here = await presence.update(self.campaign, gone=self.device)
            await presence.announce(self.campaign, here)
            with suppress(NotSaved):
                await pulse.save_seen()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        key = None
        try:
            data = read_json(text_data or bytes_data or "")
            if data.keys() - {"shown"} == {"seen"} and all(type(n) is int for n in data.values()):
                self._confirm(**data)
                return
            if "signal" in data and "do" not in data:
                await self._signal(data)
                return
            key = data.get("key")
            push = await self._play(open_envelope(data))
        except Refusal as refusal:
            await self.send(frames.answer(key, refusal))
            if isinstance(refusal, NoSeat):
                await self._unseat()
            return
        except Exception:
            logger.exception("A command failed")
            await self.send(frames.answer(key, Refusal("The server failed on that command.")))
            return
        await self.send((await self._frame_for(push) if push else "") + frames.answer(key))

    def _confirm(self, seen: int, shown: int = 0) -> None:
        """A page says how far it has shown the table. That gets no answer."""
        if self._address and 0 < seen <= self._version:
            pulse.confirm(self.campaign, self.seat, seen)
        if self._address and 0 < shown <= self._version:
            calling.note_shown(self.campaign, self.seat, shown)

    async def _signal(self, data: dict[str, Any]) -> None:
        """A ping or a ruler is answered only if it is refused."""
        if self.shares_signals:
            campaign, token, sender = self.campaign, self._token, self.channel_name
            message = await in_worker(lambda: signals.admit(campaign, token, data, sender))
            await broadcast.send(campaign, message)

    async def table_signal(self, message: signals.Message) -> None:
        if self.shares_signals and self._address and message["sender"] != self.channel_name:
            await self.send(message["frame"] if self._is_gm else message["players_frame"])

    async def _play(self, envelope: Envelope) -> Push | None:
        """The push is drawn while the commit waits for the disk, and sent only after it."""
        loop, drawn = asyncio.get_running_loop(), {}

        def draw(change: Change) -> None:
            drawn[change] = broadcast.draw(change)

        def meanwhile(change: Change) -> None:
            loop.call_soon_threadsafe(draw, change)

        token, run = self._token, apart if is_slow(envelope) else in_worker
        receipt = await run(lambda: submission.submit(self.campaign, token, envelope, meanwhile))
        change = receipt.change
        return await broadcast.publish(change, drawn.get(change)) if change else None

    async def table_push(self, push: Push) -> None:
        if frame := await self._frame_for(push):
            await self.send(frame)

    async def table_presence(self, message: dict[str, Any]) -> None:
        if self._address and (here := frozenset(message["seats"])) != self.here:
            self.here = here
            await self.send(frames.presence(here))

    async def beat(self, version: int | None, here: frozenset[str]) -> None:
        async with self.turn:  # frames must leave in order of version
            await self._listen()  # the layer forgets a socket that stalls, or lasts a day
            is_behind = version is None or version > self._version
            frame = await self._catch_up() if is_behind else frames.heartbeat(self._version)
            if frame and self._address:
                self.here = here
                await self.send(frame + frames.presence(here))

    async def _listen(self) -> None:
        async with broadcast.if_redis_answers():
            await self.channel_layer.group_add(broadcast.group_of(self.campaign), self.channel_name)

    async def _frame_for(self, push: Push) -> str:
        if not self._address or push["version"] <= self._version:
            return ""
        if push["version"] > self._version + 1 or self._address not in push["frames"]:
            return await self._catch_up()
        self._version = push["version"]
        return push["frames"][self._address]

    async def _catch_up(self) -> str:
        try:
            _, frame = await self._read_table()
        except NoSeat:
            await self._unseat()
        except NotSaved:
            pass  # the next heartbeat tries again
        else:
            return frame
        return ""

    async def _unseat(self) -> None:
        self._address = ""
        await self.close(UNSEATED)

    async def _read_table(self) -> tuple[Seat, str]:
        table, seat, frame = await in_worker(self._sit)
        self._version = table.version
        await observers.notify(table)
        return seat, frame

    def _sit(self) -> tuple[Table, Seat, str]:
        if self._watch:
            tokens.watch(self._watch)
            self._token = self._watch
        table, seat = tokens.sit(self._token, self.campaign)
        is_shown = table.version == self._version
        frame = frames.heartbeat(table.version) if is_shown else frames.snapshot(table, seat)
        return table, seat, frame
