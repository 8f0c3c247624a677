from datetime import UTC, datetime

import pytest

from combat import models


@pytest.mark.parametrize(
    ("query", "day"),
    [
        ({"utc_offset": "-480"}, "2026-03-06 · "),
        ({"utc_offset": "0"}, "2026-03-07 · "),
        ({"utc_offset": "330"}, "2026-03-07 · "),
        ({}, "2026-03-07 (UTC) · "),
    ],
)
def test_the_markdown_recap_has_the_readers_date(gm, query, day):
    gm.do("open_session")
    models.Event.objects.update(at=datetime(2026, 3, 7, 3, tzinfo=UTC))
    assert f"\n{day}" in gm.get("recap/1.md", **query).text


@pytest.mark.parametrize("offset", ["east", "1440", "²"])
def test_a_bad_offset_is_refused(gm, offset):
    assert gm.get("recap/0.md", utc_offset=offset).status_code == 400
