"""Each game's rules page has the shared rulings, and its contents lead somewhere."""

import re

import pytest


@pytest.mark.parametrize("game", ["deadlands", "toys", "fudge"])
def test_the_shared_rulings_are_there(local, game):
    page = local.http.get(f"/rules/{game}").text
    listed = set(re.findall(r'href="#([\w-]+)"', page))
    assert {"mat", "groups", "bystanders", "conditions"} <= listed
    assert listed <= set(re.findall(r'id="([\w-]+)"', page))
    assert "Afraid (−1 on all rolls, until" in page
