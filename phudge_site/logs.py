"""Keeps tokens out of the log: a link is a seat, and logs get pasted into bug reports."""

import logging
import re

_TOKEN = re.compile(r"(/seat/|/join/|/watch/|watch=|Bearer )[^\s'\"]+", re.IGNORECASE)


class RedactingFormatter(logging.Formatter):
    """Works on the finished text, so that tracebacks are covered as well."""

    def format(self, record: logging.LogRecord) -> str:
        return _TOKEN.sub(r"\1[redacted]", super().format(record))
