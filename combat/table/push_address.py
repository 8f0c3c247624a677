"""Which addresses a push subscription may have. Any seat can send one, so the list is closed."""

import re

from combat.table.outbound_address import destination_of

LONGEST_ADDRESS = 2000
HOSTS = re.compile(
    r"""fcm\.googleapis\.com | jmt[0-9]+\.google\.com  # Chrome, and most that are built on it
    | updates\.push\.services\.mozilla\.com  # Firefox
    | [a-z0-9-]+\.push\.apple\.com  # Safari
    | [a-z0-9-]+\.notify\.windows\.com  # Edge""",
    re.VERBOSE,
)


def is_push_address(url: str) -> bool:
    to = destination_of(url) if len(url) <= LONGEST_ADDRESS else None
    return bool(to and to.scheme == "https" and HOSTS.fullmatch(to.host))
