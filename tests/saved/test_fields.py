"""Events leave their defaults out when saved, so even a changed default would rewrite history."""

import pytest

from tests.saved.fields import broken_promises, present, recorded


@pytest.fixture(scope="module")
def fields():
    return present()


def test_saved_fields_are_only_ever_added_to(fields):
    assert list(broken_promises(recorded(), fields)) == []


def test_the_record_has_every_addition(fields):
    assert fields == recorded(), "Run: python -m tests.saved.fields"


@pytest.mark.parametrize(
    ("changed", "fault"),
    [
        ({}, "e/n is gone"),
        ({"e/n": {"is": ["string"], "default": 1}}, "e/n no longer takes integer"),
        ({"e/n": {"is": ["integer"], "default": 2}}, "e/n has another default"),
        ({"e/n": {"is": ["integer"], "default": 1, "maximum": 8}}, "e/n has a tighter maximum"),
        (
            {"e/n": {"is": ["integer", "null"], "default": 1}, "e/m": {"is": ["string"]}},
            "e/m is new, and needs a default",
        ),
    ],
)
def test_each_way_to_break_saved_data_is_noticed(changed, fault):
    event = {"e": {"is": ["object"]}}
    record = event | {"e/n": {"is": ["integer"], "default": 1, "maximum": 9}}
    assert list(broken_promises(record, event | changed)) == [fault]
