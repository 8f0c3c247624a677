"""Which addresses a webhook may have. Any GM can type one, so the server's owner has the say."""

from typing import Annotated

from django.conf import settings
from pydantic import AfterValidator, StringConstraints

from combat.rules.words import listed
from combat.table.outbound_address import destination_of

LONGEST_ADDRESS = 500


def check_address(url: str) -> str:
    allowed = settings.PHUDGE_WEBHOOK_HOSTS
    destination = destination_of(url)
    if destination is None:
        raise ValueError("that is not a webhook's address. Paste the whole of it.")
    scheme, host = destination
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
