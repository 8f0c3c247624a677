import pytest

from phudge_site.errors import SetupError
from phudge_site.security.origins import clean_public_url


@pytest.mark.parametrize(
    ("typed", "cleaned"),
    [
        ("", ""),
        ("https://table.test/", "https://table.test"),
        (" HTTPS://Table.Test:443 ", "https://table.test"),
        ("http://table.test:8000", "http://table.test:8000"),
        ("http://[::1]:8000/", "http://[::1]:8000"),
        ("https://würfel.test", "https://xn--wrfel-kva.test"),
    ],
)
def test_a_public_url_is_spelt_as_a_browser_spells_it(typed, cleaned):
    assert clean_public_url(typed) == cleaned


@pytest.mark.parametrize(
    "typed",
    [
        "table.test",
        "ftp://table.test",
        "https://",
        "https://table.test/games",
        "https://table.test?x=1",
        "https://me:secret@table.test",
        "https://table.test:port",
        "https://table.test:0",
        "https://table .test",
        "https://[::1",
    ],
)
def test_a_public_url_that_is_not_an_origin_is_refused(typed):
    with pytest.raises(SetupError, match="--public-url"):
        clean_public_url(typed)
