"""A visitor's address behind a proxy. Anyone can send the header, so only ours is believed."""

from collections.abc import Sequence
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network

from phudge_site.errors import SetupError

Network = IPv4Network | IPv6Network


def read_networks(text: str) -> list[Network]:
    try:
        return [ip_network(word, strict=False) for word in text.replace(",", " ").split()]
    except ValueError:
        raise SetupError(
            "PHUDGE_TRUSTED_PROXIES must list IP addresses or networks, like 127.0.0.1,10.0.0.0/8."
        ) from None


def real_address(peer: str, forwarded_for: str, proxies: Sequence[Network]) -> str:
    """The last address in the header is the proxy's own word; the visitor wrote any before it."""
    try:
        sender = ip_address(peer)
        sender = getattr(sender, "ipv4_mapped", None) or sender
        if any(sender in network for network in proxies):
            return str(ip_address(forwarded_for.rpartition(",")[2].strip()))
    except ValueError:
        pass
    return peer
