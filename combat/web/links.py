"""Links to share, at the address that other people can reach."""

import ipaddress
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from combat.screens.shared.links import Link
from combat.table.seats import tokens
from combat.table.storage.snapshot import Seat, Table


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


def _link(request: HttpRequest, path: str) -> Link:
    url = _base(request) + path
    return Link(url, _is_loopback(url), settings.PHUDGE_IN_CONTAINER)


def invite_link(request: HttpRequest, table: Table) -> Link:
    return _link(request, reverse("join", args=[tokens.invite_token(table)]))


def seat_path(table: Table, seat: Seat) -> str:
    route = "watch:page" if seat.role == "spectator" else "seat"
    return reverse(route, args=[tokens.seat_token(table, seat)])


def seat_link(request: HttpRequest, table: Table, seat: Seat) -> Link:
    return _link(request, seat_path(table, seat))
