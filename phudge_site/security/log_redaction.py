"""What stays out of the log. Above all tokens: a link is a seat, and logs get pasted about."""

import logging
import re

from django.core.exceptions import SuspiciousOperation
from django.http.multipartparser import MultiPartParserError

_SECRETS = re.compile(
    r"""
    ( /seat/ | /join/ | /watch/ | /webhooks/ | watch= | Bearer\ | phudge_seat_\w+=
    | https?://[^\s/'"]+/  # a webhook on any host has its secret in its path
    ) [^\s'"]+
    | ( \b[a-z0-9]{1,16}-[a-z0-9]{1,16}- ) [a-z2-7]{20,}  # a token in a mistyped link
    """,
    re.IGNORECASE | re.VERBOSE,
)


class RefusalsInOneLine(logging.Filter):
    """A request that Django refuses is no fault of the server's, and needs no traceback."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, SuspiciousOperation | MultiPartParserError):
            record.exc_info = None
        return True


class RedactingFormatter(logging.Formatter):
    """Works on the finished text, so that tracebacks are covered as well."""

    def format(self, record: logging.LogRecord) -> str:
        return _SECRETS.sub(r"\1\2[redacted]", super().format(record))
