"""A link is a seat. Tokens are derived, so they can be shown again and revoked by a counter."""

import base64
import re
import secrets
from functools import lru_cache

from django.conf import settings
from django.utils.crypto import constant_time_compare, salted_hmac

from combat.rules.refusal import Forbidden
from combat.table.errors import NoSeat
from combat.table.storage import store
from combat.table.storage.snapshot import ID_LENGTH, Seat, Table

# Lower-case letters and digits alone, which no chat app takes for formatting.
_TOKEN = re.compile(r"([a-z0-9]{1,16})-([a-z0-9]{1,16})-[a-z2-7]{26}")
_INVITE = "invite"


def _letters(raw: bytes) -> str:
    return base64.b32encode(raw).decode().lower()


def new_id() -> str:
    return _letters(secrets.token_bytes(10))[:ID_LENGTH]


def _signed(campaign: str, holder: str, counter: int) -> str:
    return _signed_with(str(settings.SECRET_KEY), campaign, holder, counter)


@lru_cache(maxsize=4096)  # every command checks its token
def _signed_with(secret: str, campaign: str, holder: str, counter: int) -> str:
    mac = salted_hmac("phudge.link", f"{campaign}:{holder}:{counter}", secret, algorithm="sha256")
    return f"{campaign}-{holder}-{_letters(mac.digest())[:26]}"


def seat_token(table: Table, seat: Seat) -> str:
    return _signed(table.id, seat.seat, seat.counter)


def invite_token(table: Table) -> str:
    return _signed(table.id, _INVITE, table.invite_counter)


def campaign_of(token: str) -> str:
    match = _TOKEN.fullmatch(token)
    if match is None:
        raise NoSeat
    return match[1]


def seat_at(table: Table, token: str) -> Seat:
    match = _TOKEN.fullmatch(token)
    seat = table.seats.get(match[2]) if match else None
    if seat is None or not constant_time_compare(token, seat_token(table, seat)):
        raise NoSeat
    return seat


def sit(token: str, campaign: str | None = None) -> tuple[Table, Seat]:
    """The table as it is now, and the seat that the token opens at it."""
    campaign = campaign or campaign_of(token)
    if campaign != campaign_of(token):
        raise NoSeat
    table = store.current(campaign)
    return table, seat_at(table, token)


def watch(token: str) -> tuple[Table, Seat]:
    """Only a spectator's token may stay in an address bar."""
    table, seat = sit(token)
    if seat.role != "spectator":
        raise NoSeat
    return table, seat


def invited(invite: str) -> Table:
    """The table that an invite opens. A whole link will do."""
    token = invite.strip().rstrip("/").rpartition("/")[2]
    try:
        table = store.current(campaign_of(token))
    except NoSeat:
        table = None
    if table is None or not constant_time_compare(token, invite_token(table)):
        raise Forbidden("This invite is not open. Ask the GM for the current link.", "invite")
    return table
