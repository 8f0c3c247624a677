"""Which addresses a webhook may have. Any GM can type one, so the server's owner has the say."""

import re
from typing import Annotated

from django.conf import settings
from pydantic import AfterValidator, StringConstraints

from combat.rules.words import listed

LONGEST_ADDRESS = 500
# Strict, so that no other parser can find a different host in it.
_ADDRESS = re.compile(r"(https?)://([A-Za-z0-9.-]+(?::[0-9]{1,5})?)/[A-Za-z0-9/_.~%?=&-]*")


def check_address(url: str) -> str:
    allowed = settings.PHUDGE_WEBHOOK_HOSTS
    match = _ADDRESS.fullmatch(url)
    if match is None:
        raise ValueError("that is not a webhook's address. Paste the whole of it.")
    scheme, host = match[1], match[2].lower()
    if host not in allowed:
        raise ValueError(f"this server sends webhooks only to {listed(allowed, 'or')}.")
    if scheme != "https" and ":" not in host:  # the owner who lists a port knows what is on it
        raise ValueError("it must start with https://.")
    return url


def with_parameter(url: str, name: str, value: str) -> str:
    """The address with this parameter last in its query, in place of any of that name."""
    path, _, query = url.partition("?")
    others = [pair for pair in query.split("&") if pair and pair.partition("=")[0] != name]
    return f"{path}?{'&'.join([*others, f'{name}={value}'])}"


WebhookAddress = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=LONGEST_ADDRESS),
    AfterValidator(lambda url: url and check_address(url)),
]
