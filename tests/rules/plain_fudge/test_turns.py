from combat.rules.chance import Luck
from tests.rules.plain_fudge.arena import ARMED, arena, attack, fight
from tests.support.powers import on_floor
from tests.support.rehearsal import ANN, Table, foe, hero


def test_turns_go_by_the_initiative_attribute_and_then_by_joining():
    bart = {"attributes": {"Agility": "Good", "Perception": "Poor"}}
    assert fight(bart=bart).view()["order"] == ["bart", "ada", "doc"]
    for initiative in ("perception", None):
        assert fight(bart=bart, initiative=initiative).view()["order"] == ["ada", "doc", "bart"]


def test_a_turn_has_one_move_and_one_action_and_ends_only_when_it_is_ended():
    table = attack(fight(), 0, 0, by=ANN)
    assert table.refuses("move", "ada", yards=10.5).field == "yards"
    table.do("move", "ada", yards=10, by=ANN)
    assert "has moved" in table.refuses("move", "ada", yards=1).reason
    assert "has acted" in table.refuses("attack", "ada", target="bart").reason
    table.do("check", "doc", trait="Lore", difficulty="Fair", dice="0000")
    table.end_turns("ada", "doc", "bart")
    assert (table.round, table.view()["clock"], table["ada"]["has_move"]) == (2, 3, True)


def test_the_gm_can_give_a_whole_turn_again_but_an_interrupted_one_is_not_renewed():
    table = attack(fight(), 0, 0)
    table.do("give_turn", "bart")
    table.do("give_turn", "ada")
    assert not table["ada"]["has_action"]
    table.end_turns("ada")
    table.do("give_turn", "ada")
    assert table["ada"]["has_action"]


def test_a_move_on_a_floor_goes_round_walls_and_is_halved_by_a_condition():
    table = on_floor(fight(), {"from": [5, 2], "to": [5, 18]}, ada=[3, 10])
    assert table.refuses("move", "ada", to=[7, 10]).field == "to"
    table.do("add_condition", "ada", name="Prone", move=0.5)
    assert table.refuses("move", "ada", to=[3, 16]).field == "to"
    table.do("move", "ada", to=[3, 15])
    assert table["ada"]["at"] == [3, 15]


def test_a_group_closes_in_and_attacks_in_one_step():
    gang = (foe(name, group="Gang", weapons=[{"name": "Club"}]) for name in ("Bart", "Cole"))
    table = on_floor(
        Table(*gang, hero("Ada", **ARMED), rules="fudge"), bart=[2, 8], cole=[2, 12], ada=[12, 10]
    )
    table.do("start")
    steps = {who: {"target": "ada"} for who in ("bart", "cole")}
    told = table.send({"do": "play_group", "who": "bart", "steps": steps}, Luck(1))
    kinds = [item.event.kind for item in told if item.event.kind.startswith("fudge.")]
    assert (kinds, table.current) == (["fudge.moved", "fudge.attacked"] * 2, "ada")


def test_the_rules_and_others_characters_are_not_a_players():
    table = arena()
    assert table.refuses("set_rules", graze=False, by=ANN).reason == "Only the GM can do that."
    for do, arguments in (
        ("spend_point", {}),
        ("move", {"yards": 1}),
        ("attack", {"target": "bart"}),
    ):
        assert "not your character" in table.refuses(do, "doc", by=ANN, **arguments).reason
