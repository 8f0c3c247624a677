"""Another process changes the rules between two queries of a reader, at each place in turn."""

from itertools import count

import pytest
from django.db import connection

from combat.table.storage import store
from tests.support.party import Party, Tab

OTHERS = ["Agility", "Health", "Perception", "Reasoning", "Willpower"]


@pytest.fixture
def party(local):
    party = Party(local, "fudge")
    party.prepare().do("add", sheet={"id": "yeti", "name": "Yeti", "side": "foes"})
    return party


def interrupted(party, read):
    """Yields what it reads each time."""
    for place in count():
        queries = count()

        def change_the_rules(execute, *query, place=place, queries=queries):
            if next(queries) == place:
                party.gm.do("set_rules", attributes=[f"Might {place}", *OTHERS])
                store._cache.clear()
            return execute(*query)

        store._cache.clear()
        with connection.execute_wrapper(change_the_rules):
            found = read()
        if next(queries) <= place:
            return
        yield found


def test_a_view_is_all_of_one_version(party):
    views = list(interrupted(party, party.gm.view))
    assert len(views) > 5
    for view in views:
        assert (
            list(view["combatants"]["ace"]["sheet"]["attributes"]) == view["settings"]["attributes"]
        )


def test_a_scene_that_is_being_built_is_drawn_or_refused_in_words(party):
    answers = list(interrupted(party, lambda: Tab.of(party.gm).get("scene/p1/")))
    assert {answer.status_code for answer in answers} == {200, 409}
    for answer in answers:
        assert ("Yeti" if answer.is_success else "The rules changed just then") in answer.text
