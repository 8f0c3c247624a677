"""Web origins (scheme, host and port), in the spelling that browsers use."""

import ipaddress
import re
from typing import NamedTuple
from urllib.parse import urlsplit

from phudge_site.errors import SetupError

_DEFAULT_PORTS = {"http": 80, "https": 443}


class Origin(NamedTuple):
    scheme: str
    host: str
    port: int

    @property
    def authority(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port == _DEFAULT_PORTS[self.scheme] else f"{host}:{self.port}"

    def __str__(self) -> str:
        return f"{self.scheme}://{self.authority}"


def origin_of(url: str) -> Origin | None:
    """The origin of an http or https address, or None if it is not one."""
    try:
        parts = urlsplit(url)
        port = parts.port
        host = (parts.hostname or "").encode("idna").decode()
    except ValueError:
        return None
    well_formed = is_ip_address(host) or re.fullmatch(r"[a-z0-9_.-]+", host)
    if parts.scheme not in _DEFAULT_PORTS or not well_formed or "@" in parts.netloc or port == 0:
        return None
    return Origin(parts.scheme, host, port or _DEFAULT_PORTS[parts.scheme])


def is_ip_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


def clean_public_url(text: str) -> str:
    """The public URL as a browser would send it in `Origin`, or "" if there is none."""
    text = text.strip()
    if not text:
        return ""
    origin = origin_of(text)
    if origin is None or not re.fullmatch(r"\w+://[^/?#]+/?", text):
        raise SetupError(
            "--public-url (or PHUDGE_PUBLIC_URL) must be an address with no path, "
            f"like https://table.example.org, not {text!r}."
        )
    return str(origin)
