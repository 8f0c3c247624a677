"""Where a seat's token is carried: a browser's cookie, or a program's header."""

COOKIE_PREFIX = "phudge_seat_"


def cookie_name(campaign: str) -> str:
    """One for each campaign, so that a browser can be the GM of one and a player in another."""
    return COOKIE_PREFIX + campaign


def bearer(header: str) -> str:
    scheme, _, token = header.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""
