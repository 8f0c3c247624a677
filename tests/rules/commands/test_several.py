"""Acting on several at once: each as if alone, and one undo for all."""

import pytest

from combat.rules.refusal import Forbidden
from tests.support.rehearsal import ANN, Table, foe, hero

CAST = ["ada", "bart", "cole"]
STEPS = [
    ("hide_several", {}),
    ("remove_several", {}),
    ("wound_several", {"level": "scratch"}),
    ("add_condition_to_several", {"name": "Prone", "modifier": -1}),
]


@pytest.fixture(params=["deadlands", "toys"])
def table(request):
    return Table(hero("Ada", seat="ann"), foe("Bart"), foe("Cole"), rules=request.param)


@pytest.mark.parametrize(("do", "arguments"), STEPS)
def test_it_is_the_gms_and_is_undone_in_one_step(table, do, arguments):
    assert isinstance(table.refuses(do, by=ANN, cast=["ada"], **arguments), Forbidden)
    assert table.refuses(do, **arguments).reason == "Choose someone first."
    before = table.state
    table.do(do, cast=CAST, **arguments)
    assert all(table.state.combatants.get(who) != before.combatants[who] for who in CAST[1:])
    table.do("undo")
    assert table.state == before


def test_it_passes_over_those_to_whom_it_cannot_apply(table):
    table.do("wound", "cole", level="dead")
    table.do("wound_several", cast=[*CAST, "ada"], level="scratch")
    assert (table.wounds("ada"), table.wounds("cole")) == ({"scratch": 1}, {})
    assert "dead" in table.refuses("wound_several", cast=["cole"], level="scratch").reason
    table.do("hide_several", cast=CAST)
    assert list(table.view(ANN)["combatants"]) == ["ada"]
    table.do("add_condition", "bart", name="Held")
    table.do("remove_condition_from_several", cast=CAST, name="held")
    assert table["bart"]["conditions"] == []


def test_it_reaches_those_who_wait_in_another_scene_unheard(table):
    table.do("add_scene", id="attic", name="Attic")
    table.do("send", cast=["bart", "cole"], to="attic")
    log = table.log()
    table.do("add_condition_to_several", cast=["bart", "cole"], name="Asleep")
    assert table.log() == log
    assert all(one.conditions for one in table.state.offstage.get("attic").cast.values())
