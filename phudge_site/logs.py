"""Keeps tokens out of the log: a link is a seat, and logs get pasted into bug reports."""

import logging
import re

_SECRETS = re.compile(
    r"""
    ( /seat/ | /join/ | /watch/ | /webhooks/ | watch= | Bearer\ | phudge_seat_\w+=
    | https?://[^\s/'"]+/  # a webhook on any host has its secret in its path
    ) [^\s'"]+
    | ( \b[a-z0-9]{1,16}-[a-z0-9]{1,16}- ) [a-z2-7]{20,}  # a token in a mistyped link
    """,
    re.IGNORECASE | re.VERBOSE,
)


class RedactingFormatter(logging.Formatter):
    """Works on the finished text, so that tracebacks are covered as well."""

    def format(self, record: logging.LogRecord) -> str:
        return _SECRETS.sub(r"\1\2[redacted]", super().format(record))
