"""Links to share, at the address that other people can reach."""

import ipaddress
from dataclasses import dataclass
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from combat.table.seats import tokens
from combat.table.storage.snapshot import Seat, Table


@dataclass(frozen=True)
class Link:
    url: str

    @property
    def is_local(self) -> bool:
        """Whether it works on this computer alone."""
        return _is_loopback(self.url)

    @property
    def is_from_container(self) -> bool:
        """Whether the server cannot know this computer's address on the network."""
        return settings.PHUDGE_IN_CONTAINER

    @property
    def qr(self) -> str:
        return str(segno.make(self.url, micro=False).svg_data_uri(scale=4, light="#fff", border=3))


def _is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def _base(request: HttpRequest) -> str:
    own = request.build_absolute_uri("/").rstrip("/")
    on_network = settings.PHUDGE_LAN_URL if _is_loopback(own) else ""
    return settings.PHUDGE_PUBLIC_URL or on_network or own


def invite_link(request: HttpRequest, table: Table) -> Link:
    return Link(_base(request) + reverse("join", args=[tokens.invite_token(table)]))


def seat_path(table: Table, seat: Seat) -> str:
    route = "watch:page" if seat.role == "spectator" else "seat"
    return reverse(route, args=[tokens.seat_token(table, seat)])


def seat_link(request: HttpRequest, table: Table, seat: Seat) -> Link:
    return Link(_base(request) + seat_path(table, seat))
