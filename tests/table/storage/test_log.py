import re

import pytest

from tests.support.party import Tab


@pytest.fixture
def talkative(party):
    """Forty lines for all, with a run of whispers between them that is longer than one batch."""
    for number in range(40):
        party.ann.do("say", text=f"line {number}.")
        for _ in range(65 if number == 20 else 0):
            party.ann.do("say", text="psst", to=party.gm.id)
    return party


def numbers(text):
    return [int(number) for number in re.findall(r"line (\d+)\.", text)]


def test_the_api_and_the_page_each_go_through_the_log_with_no_gap_or_repeat(talkative):
    pages = [talkative.bob.log(limit=7)]
    while pages[0]["earlier"]:
        pages.insert(0, talkative.bob.log(limit=7, before=pages[0]["earlier"]))
    assert numbers(str(pages)) == list(range(40))
    assert {len(page["entries"]) for page in pages[1:]} == {7}

    tab = Tab.of(talkative.bob)
    parts = [tab.read()]
    while earlier := re.search(r'hx-get="(earlier[^"]+)"', parts[0]):
        parts.insert(0, tab.read(earlier[1]))
    assert len(parts) == 2
    assert numbers("".join(parts)) == list(range(40))


@pytest.mark.parametrize("query", ["limit=0", "limit=201", "before=-1", "before=²", "limit=x"])
def test_a_bad_page_is_refused_with_its_field(party, query):
    response = party.gm.request("GET", f"/log?{query}")
    assert (response.status_code, response.json()["field"]) == (400, query.partition("=")[0])
