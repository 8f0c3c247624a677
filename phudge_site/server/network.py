"""The addresses at which this computer can be reached."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Address, ip_address

import ifaddr

from phudge_site.security.origins import Origin

# Containers, virtual machines and VPNs: a phone on the same Wi-Fi reaches none of them.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vbox|lx[cd]|podman|u?tun|tap|wg|zt)"
    r"|tailscale|virtual|vmware|vpn",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Addresses:
    local: str
    lan: tuple[str, ...]  # the likeliest first
    public: str

    @property
    def for_players(self) -> str:
        return self.public or (self.lan[0] if self.lan else self.local)


def addresses(ip: str, port: int, public_url: str, *, in_container: bool = False) -> Addresses:
    """Where a server that listens on this IP address and port is found."""
    bound = ip_address(ip)
    if bound.is_unspecified:
        local = "127.0.0.1" if bound.version == 4 else "::1"
        lan = [] if in_container else _lan_ips()
    else:
        local, lan = ip, [] if bound.is_loopback else [ip]
    local_url, *lan_urls = (str(Origin("http", host, port)) for host in [local, *lan])
    return Addresses(local_url, tuple(lan_urls), public_url)


def _lan_ips() -> list[str]:
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), IPv4Address(address.ip))
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if address.is_IPv4
    ]
    usable = [(virtual, ip) for virtual, ip in found if not (ip.is_loopback or ip.is_link_local)]
    real = [ip for virtual, ip in usable if not virtual] or [ip for _, ip in usable]
    # Home routers nearly always hand out 192.168.x.x.
    real.sort(key=lambda ip: (not str(ip).startswith("192.168."), not ip.is_private))
    return [str(ip) for ip in real]
