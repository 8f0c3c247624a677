"""Reading an address that a user gives the server to post to."""

import re
from typing import NamedTuple

# Strict, so that no other parser can find a different host in it.
_ADDRESS = re.compile(r"(https?)://([A-Za-z0-9.-]+(?::[0-9]{1,5})?)/[A-Za-z0-9/_.~%?=&:+-]*")


class Destination(NamedTuple):
    scheme: str
    host: str  # in lower case, with its port if it names one


def destination_of(url: str) -> Destination | None:
    match = _ADDRESS.fullmatch(url)
    return Destination(match[1], match[2].lower()) if match else None
