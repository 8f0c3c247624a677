import io
import sys
from pathlib import Path

import ifaddr
import pytest

from phudge_site.server.banner import banner
from phudge_site.server.network import Addresses, addresses


@pytest.fixture
def adapters(monkeypatch):
    def adapters(**ips):
        found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in ips.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    return adapters


def test_the_home_network_comes_first_and_virtual_ones_are_left_out(adapters):
    adapters(lo="127.0.0.1", docker0="172.17.0.1", eth0="10.0.0.4", wlan0="192.168.1.5")
    where = addresses("0.0.0.0", 8000, "")
    assert where.local == "http://127.0.0.1:8000"
    assert where.lan == ("http://192.168.1.5:8000", "http://10.0.0.4:8000")
    assert where.for_players == "http://192.168.1.5:8000"


def test_a_computer_with_no_network_offers_only_itself(adapters):
    adapters(lo="127.0.0.1", eth0="169.254.3.4")
    assert addresses("0.0.0.0", 8000, "").for_players == "http://127.0.0.1:8000"


def test_a_server_on_loopback_offers_no_network_address(adapters):
    adapters(wlan0="192.168.1.5")
    assert addresses("::1", 8000, "") == Addresses("http://[::1]:8000", (), "")


def test_the_public_url_is_the_one_for_players():
    assert addresses("192.168.1.5", 80, "https://table.test").for_players == "https://table.test"


@pytest.mark.parametrize(("encoding", "drawn"), [("utf-8", True), ("cp1252", False)])
def test_the_banner_draws_a_qr_code_where_the_console_can(monkeypatch, encoding, drawn):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    text = banner(addresses("192.168.1.5", 8000, ""), Path("data"))
    assert "http://192.168.1.5:8000" in text
    assert ("█" in text) == drawn
