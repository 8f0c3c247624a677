"""A small campaign with one of everything that is saved, left in the middle of a fight."""

from tests.support.fog import BACK_ROOM, DOORWAY, FAR_CORNER, PARTITION, build_house
from tests.support.journal import add_picture, autosave, pages, small_picture
from tests.support.party import Party, Tab
from tests.support.powers import always, in_the_words_of, power
from tests.support.universal_vtt import map_file, png

_ERASED = "The sexton has the only key."
_BEHIND_THE_DOOR, _CELLAR = [23, 10], [37, 3]
_SCENES = {"deadlands": "Boot Hill", "toys": "The Attic", "fudge": "The Toll Tower"}
_WALLS = (
    *PARTITION,
    {"id": "window", "from": [8, 4], "to": [10, 4], "kind": "window"},
    {"id": "rail", "from": [8, 16], "to": [12, 16], "kind": "low"},
    {"id": "hatch", "from": [34, 0], "to": [34, 6], "kind": "secret"},
    {"id": "gate", "from": [34, 6], "to": [40, 6], "kind": "door", "state": "locked"},
)
_RESIST = {"trait": "Strength", "difficulty": "Good"}
_BURNING = {"name": "Burning", "rounds": 3, "each_turn": [{"damage": "Mediocre"}]}
_POWERS = (
    power(
        {"condition": _BURNING | {"shake_off": _RESIST | {"difficulty": "Superb"}}},
        name="Firepot",
        uses=3,
        refill="fight",
        aim={"shape": "burst", "size": 2, "range": 30},
    ),
    always("Tough", armour=1),
)
_GLARE = power({"condition": {"name": "Cowed", "modifier": -1}, "resist": _RESIST}, name="Glare")


def prepare(api, rules):
    """All that comes before the door is opened."""
    party = Party(api, rules, "The Sexton’s House")
    party.add_seat("TV", "spectator")
    _prepare_cast(party)
    _prepare_scenes(party)
    _hold_a_session(party)
    party.gm.do("open_session")
    _write_the_journal(party)
    _keep_tracks(party.gm)
    return party


def _upload(seat, path, picture, **form):
    answer = Tab.of(seat).post(path, data=form, files={"picture": picture})
    assert answer.is_success, answer.text


def _prepare_cast(party):
    gm, powers = party.gm, in_the_words_of(party.rules, _POWERS)
    gm.do("set_options", options={"own_resistance": True})
    if party.rules == "fudge":
        gm.do("set_rules", starting_set="fantasy", ladder={"4": "Mythic"}, damage_roll=True)
    gm.do("edit", who="ace", sheet={"powers": powers, "notes": "Owes the sexton.", "size": "large"})
    gm.do("edit", who="rat", sheet={"powers": [_GLARE]})
    _upload(party.ann, "portrait-picture", small_picture("teal"), who="ace")
    gm.do("save_beast", who="rat")
    gm.do("save_power", power=powers[0], shared=True)
    gm.do("save_power", power=_GLARE)
    if party.rules == "fudge":
        attributes = gm.view()["settings"]["attributes"]
        gm.do("set_rules", attributes=[*attributes[:-1], "Nerve"])


def _prepare_scenes(party):
    gm = party.gm
    build_house(gm.do, walls=_WALLS)
    gm.do("show_scene", scene="house")
    _upload(gm, "mat/picture", png((80, 40)))
    gm.do("set_scene", notes="The cellar is behind the hatch.")
    gm.do("add_label", text="Cellar", at=_CELLAR)
    gm.do("add_obstacle", label="Table", x=10, y=13, width=3, height=2)
    gm.do("reveal", area=[[28, 16], [33, 16], [30, 19]])
    gm.do("place", who="rat", to=BACK_ROOM)
    gm.do("add", sheet={"id": "spy", "name": "Spy", "side": "foes"}, hidden=True, at=_CELLAR)
    gm.do("add", sheet={"id": "cook", "name": "Cook", "side": "bystanders"}, at=FAR_CORNER)
    gm.do("add_scene", id="next", ready_made=_SCENES[party.rules])
    gm.do("add", beast="Rat", count=2, grouped=True, scene="next")
    assert gm.request("POST", "/scenes/import", json=map_file()).is_success


def _hold_a_session(party):
    gm = party.gm
    gm.do("open_session")
    party.ann.do("say", who="ace", text="Somebody is home.")
    party.ann.do("say", to=gm.id, text="I pocket the spoons.")
    party.ann.do("check", who="ace", trait="Strength", difficulty="Fair")
    if party.rules != "toys":
        gm.do("award", combatants=["ace", "bo"], points=20)
        party.ann.do("improve", who="ace", trait="Juggling")
    gm.do("close_session")
    gm.do("write_recap", recap="1", text="They came to the house at dusk.")


def _write_the_journal(party):
    gm, ann = party.gm, party.ann
    gm.do("pin", text="Wipe your feet.")
    gm.do("write", id="plot", title="The plot", text="[[Spy]] waits in the cellar.")
    gm.do("write", id="minutes", title="Minutes", text=_ERASED, to="all", writable=True)
    assert autosave(ann, "minutes", _ERASED, "[[Ace]] found it open.").is_success
    gm.do("write", id="letter", title="A letter", text="", to=[ann.id], folder="Clues")
    text = f"Beware [[The plot|the plan]].\n\n{add_picture(gm, 'letter')}"
    assert autosave(gm, "letter", pages(gm)["letter"]["text"], text).is_success
    gm.do("show_page", id="letter", to=[ann.id])
    gm.do("write", id="draft", title="A false start", text="It was a dark night.")
    gm.do("delete_page", id="draft")


def _keep_tracks(gm):
    gm.do("add_track", name="The fuse", steps=6, countdown=True)
    gm.do("step_track", track="The fuse")
    gm.do("add_track", name="Suspicion", secret=True)
    gm.do("start_chase", quarry="bo", pursuer="ace", trait="Strength")


def fight(party):
    """The door opens on the rat, who is set alight, and Ann has yet to resist its glare."""
    gm, ann = party.gm, party.ann
    ann.do("place", who="ace", to=DOORWAY)
    ann.do("door", who="ace", wall="door", state="open")
    ann.do("place", who="ace", to=_BEHIND_THE_DOOR)
    ann.do("place", who="ace", to=DOORWAY)
    gm.do("start", combatants=["ace", "rat"])
    party.to_turn_of("ace")
    ann.do("use", who="ace", power="Firepot", at=BACK_ROOM)
    gm.do("add_condition", who="bo", name="Dazed", modifier=-1, seconds=600)
    party.to_turn_of("rat")
    gm.do("use", who="rat", power="Glare", targets=["ace"])


# What the tests look for, besides each seat's view. A release keeps its own copy in seen.json.
LANDMARKS = {
    "history": {"page": "minutes", "words": _ERASED},
    "handout": "letter",
    "explored": [22, 17],  # and no longer in sight
    "unexplored": _CELLAR,
    "secrets": ["Spy", "Suspicion", "The plot", "Cellar"],
    "recap": "They came to the house at dusk.",
    "next": [
        {"do": "resist", "who": "ace"},
        {"do": "end_fight"},
        {"do": "door", "wall": "gate", "state": "open"},
        {"do": "use", "who": "ace", "power": "Firepot", "at": BACK_ROOM},
        {"do": "restore_page", "id": "draft"},
        {"do": "step_track", "track": "The fuse"},
        {"do": "launch", "scene": "next"},
        {"do": "add", "beast": "Rat"},
    ],
}
