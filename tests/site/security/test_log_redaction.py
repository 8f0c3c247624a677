import logging

import pytest

from phudge_site.security.log_redaction import RedactingFormatter

SECRET = "abcdefghijklmnopqrstuvwxyz"
TOKEN = f"campaign00-seat000000-{SECRET}"


@pytest.mark.parametrize(
    "text",
    [
        f"Not Found: /watch/{TOKEN}/nowhere",
        f"Not Found: /saet/{TOKEN}",
        f"Not Found: /{TOKEN.upper()}.",
        f"/ws/campaigns/campaign00?version=3&watch={SECRET}",
        f"Cookie: phudge_seat_campaign00={SECRET}",
        f"Authorization: Bearer {SECRET}",
        f"Failing row contains (x, https://discord.com/api/webhooks/1/{SECRET}, y)",
        f"Cannot post to http://127.0.0.1:9000/hooks/{SECRET}",
        f"URL can't contain control characters. '/api/webhooks/1/{SECRET}'",
    ],
)
def test_no_secret_is_left_in_a_message_or_its_traceback(text):
    error = ValueError(text)
    record = logging.makeLogRecord({"msg": text, "exc_info": (ValueError, error, None)})
    logged = RedactingFormatter().format(record)
    assert SECRET not in logged.lower()
    assert logged.count("[redacted]") == 2
