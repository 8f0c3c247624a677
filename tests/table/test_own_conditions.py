"""The GM's own conditions, and what an asked roll's failure brings, in a campaign file."""

SPOOKED = {"name": "Spooked", "modifier": -2, "on": ["Strength"], "rounds": 4}


def test_they_survive_export_and_one_undo_takes_a_failure_back(either):
    gm = either.gm
    who = next(iter(gm.view()["combatants"]))
    gm.do("add_condition", who=who, **SPOOKED)
    gm.do("remove_condition", who=who, name="Spooked")
    hopeless = {"trait": "Juggling", "difficulty": "Legendary", "modifier": -10}
    asked = {"trait": "Juggling", "difficulty": "Legendary", "failure": {"condition": "Spooked"}}
    gm.do("ask_roll", combatants=[who], **asked)
    copy = gm.api.import_campaign(gm.export())
    copy.do("set_options", options={"typed_dice": True})
    copy.do("check", who=who, typed="0", **hopeless)
    assert copy.view()["combatants"][who]["conditions"] == [SPOOKED]
    copy.do("undo")
    assert (copy.view()["combatants"][who]["conditions"], len(copy.view()["asks"])) == ([], 1)
    copy.do("pick_condition", cast=[who], name="Spooked")
    assert copy.view()["combatants"][who]["conditions"] == [SPOOKED]


def test_a_roll_typed_in_the_chat_takes_conditions(either):
    either.gm.do("set_options", options={"typed_dice": True})
    before = either.ann.do("say", text="/roll Strength = 0")["rolls"][0]["result"]
    either.gm.do("add_condition", who="ace", **SPOOKED)
    assert either.ann.do("say", text="/roll Strength = 0")["rolls"][0]["result"] == before - 2
