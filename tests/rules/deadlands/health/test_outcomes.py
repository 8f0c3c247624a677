"""What is offered or told is what the track then shows."""

import copy
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from combat.rules.deadlands.chips.pot import CHIPS
from combat.rules.deadlands.ruleset import LADDER, TRACK
from combat.rules.engine.events import Event
from combat.rules.engine.perception import perceive
from combat.rules.engine.viewer import GM
from tests.support.rehearsal import ANN, Table, foe, hero

GUNMAN = {"skills": {"Shootin'": "Good"}, "weapons": [{"name": "Revolver", "state": "drawn"}]}
WEEK = 7 * 24 * 3600
MISS, HURT, VERY_HURT = "---0", "-000", "0000"  # Bart's aimed shot, at someone of Fair Health
LEVELS = {label: level for level, label in TRACK.labels.items()}
levels = st.sampled_from(TRACK.levels)
boxes = st.fixed_dictionaries(dict.fromkeys(TRACK.levels[:3], st.integers(1, 2)))
earlier_wounds = st.lists(st.sampled_from(TRACK.levels[:3]), max_size=4).filter(
    lambda wounds: wounds.count("very_hurt") < 4  # a fourth could kill before the test begins
)


def wounded(*wounds, chips=(), **sheet):
    table = Table(hero("Ada", seat="ann", **sheet), hero("Doc"), foe("Bart", **GUNMAN))
    for chip in chips:
        table.do("give_chip", "ada", chip=chip)
    for level in wounds:
        table.do("wound", "ada", level=level)
    return table


def seeing_ada(table, viewer=ANN):
    seen = perceive(table.game, table.state, viewer)
    return seen, seen.find("ada")


def saves(table):
    seen, ada = seeing_ada(table)
    return seen.chip_saves(ada)


def offers(table):
    return [dict(save.results) for save in saves(table)]


def line(told, viewer=GM):
    return told[0].seen_by(viewer).line(LADDER)


def track(table):
    return Counter(table.wounds("ada")) + Counter(dead=table["ada"]["status"] == "dead")


def after(before, was, now):
    """The track once a wound, named as the table names it, has become another."""
    named = LEVELS | {"Dead": "dead"}
    assert was == "no wound" or before[named[was]]
    gone, come = ([] if label == "no wound" else [named[label]] for label in (was, now))
    return before - Counter(gone) + Counter(come)


def branch(table):
    """A table that goes its own way from here."""
    return copy.copy(table)


def shoot(table, dice):
    table.do("give_turn", "bart")
    return table.do("shoot", "bart", weapon="Revolver", targets=["ada"], dice=dice, end_turn=True)


def test_a_chip_is_offered_as_the_wound_that_full_boxes_would_leave():
    table = wounded("hurt", "hurt", "incapacitated", chips=["red"])
    assert offers(table) == [{"red": "Very Hurt"}]
    told = table.do("spend_chip", "ada", chip="red", on="wound")
    assert line(told).outcome == "Incapacitated becomes Very Hurt"
    assert table.wounds("ada") == {"hurt": 2, "very_hurt": 1}


def test_a_chip_that_would_change_nothing_is_neither_offered_nor_spent():
    table = wounded("hurt", "hurt", "very_hurt", chips=["white", "red"])
    assert offers(table) == [{"red": "Scratch"}]
    assert "change nothing" in table.refuses("spend_chip", "ada", chip="white", on="wound").reason
    assert table["ada"]["chips"] == ["white", "red"]
    assert offers(wounded("hurt", "hurt", "very_hurt", chips=["white"])) == []


def test_a_chip_on_a_killing_shot_says_that_the_rest_of_the_flurry_lands():
    table = wounded(chips=["legend"], boxes={"near_death": 0}).deal("KS QS AS")
    table.do("shoot", "bart", weapon="Revolver", mode="snap", targets=["ada"] * 2, dice="++++ 0000")
    assert table.log()[-1].endswith("a hit by 1: already dead")
    assert offers(table) == [{"legend": "no wound, then 1 Hurt from later shots"}]
    table.do("spend_chip", "ada", chip="legend", on="wound")
    assert table.log()[-2:] == ["Ada is wounded: Hurt", "Ada is back up"]


@given(boxes, earlier_wounds, levels)
def test_each_chip_does_what_it_offers_and_the_others_are_refused(boxes, wounds, latest):
    table = wounded(*wounds, latest, chips=CHIPS, boxes=boxes)
    (save,) = saves(table)
    results = dict(save.results)
    for chip in CHIPS:
        tried = branch(table)
        if chip not in results:
            assert (
                "change nothing" in tried.refuses("spend_chip", "ada", chip=chip, on="wound").reason
            )
            continue
        told = tried.do("spend_chip", "ada", chip=chip, on="wound")
        assert line(told).outcome == f"{save.landed} becomes {results[chip]}"
        assert track(table) != track(tried) == after(track(table), save.landed, results[chip])


@given(st.integers(1, 6), st.sampled_from(CHIPS))
def test_a_chip_recovers_the_scratches_that_it_offers(count, chip):
    table = wounded(*["scratch"] * count, chips=[chip], boxes={"scratch": 6})
    seen, ada = seeing_ada(table)
    (offered,) = (stack.recovers for stack in seen.purse(ada))
    told = table.do("spend_chip", "ada", chip=chip, on="scratches")
    assert count - track(table)["scratch"] == offered == told[0].event.scratches


@given(boxes, earlier_wounds, levels, st.sampled_from(("none", *TRACK.levels)))
def test_an_overruling_does_what_its_button_and_its_line_say(boxes, wounds, latest, level):
    table = wounded(*wounds, latest, boxes=boxes)
    if level == latest:
        assert "already" in table.refuses("overrule", "ada", level=level).reason
        return
    seen, ada = seeing_ada(table, GM)
    labels = {ruling.level: ruling.label for ruling in seen.rulings(ada)[0]}
    before, button = track(table), labels[level]
    said = line(table.do("overrule", "ada", level=level)).text.removesuffix(
        ", as the Marshal rules"
    )
    now, _, was = said.partition("takes ")[2].partition(" instead of ")
    assert button.rpartition("marks ")[2].lower() == now.lower()
    assert track(table) == after(before, was or now, now)


def test_wind_that_overflows_is_foretold_and_told_as_it_lands():
    table = wounded(*["scratch"] * 4, hexes=[{"name": "Spark", "wind": "2d6"}])
    assert table.preview("cast", "ada", hex="Spark").note.endswith("It costs 2 Hurts.")
    told = line(table.do("wind", "ada", amount="2d6"))
    assert (told.outcome, told.detail) == ("2 Hurts", "2 Scratches, but those boxes are full")


@given(boxes, earlier_wounds, st.integers(1, 9))
def test_wind_is_told_as_the_boxes_that_it_marked(boxes, wounds, dice):
    table = wounded(*wounds, boxes=boxes)
    before = track(table)
    said, told = line(table.do("wind", "ada", amount=f"{dice}d6")).outcome, Counter()
    for part in said.replace(" and ", ", ").split(", "):
        count, _, label = part.replace("death", "1 Dead").partition(" ")
        told[label.removesuffix("es").removesuffix("s").lower().replace(" ", "_")] = int(count)
    assert track(table) == before + told


@pytest.mark.parametrize(
    ("wounds", "effect", "left"),
    [
        (["very_hurt"], "eased to Hurt", {"hurt": 1}),
        (
            ["hurt", "hurt", "very_hurt"],
            "still Very Hurt, as the boxes below are full, but one Hurt eased to Scratch",
            {"scratch": 1, "hurt": 1, "very_hurt": 1},
        ),
    ],
)
def test_medicine_names_the_wound_that_it_lowers(wounds, effect, left):
    table = wounded(*wounds)
    assert table.preview("medicine", "doc", target="ada").note == f"On a success: {effect}."
    told = table.do("medicine", "doc", target="ada", dice="++++")
    assert (line(told).outcome, table.wounds("ada")) == (f"Great, {effect}", left)


def test_medicine_on_a_foe_tells_a_player_nothing_of_its_boxes():
    heard = []
    for wounds in (["very_hurt"], ["hurt", "hurt", "very_hurt"]):
        table = wounded()
        for level in wounds:
            table.do("wound", "bart", level=level)
        preview = table.preview("medicine", "ada", by=ANN, target="bart")
        told = table.do("medicine", "ada", by=ANN, target="bart", dice="++++")
        heard.append((preview, [item.seen_by(ANN).dump() for item in told]))
        assert line(told, ANN).outcome == "Great, it helps"
    assert heard[0] == heard[1]


def eased(before, easings):
    left = before.copy()
    for easing in easings:
        assert left[easing.was]
        left = left - Counter([easing.was]) + Counter([easing.now] if easing.now else [])
    return left


@given(boxes, earlier_wounds)
def test_medicine_tells_what_changed(boxes, wounds):
    table = wounded("hurt", *wounds[:3], boxes=boxes)
    before = track(table)
    event = table.do("medicine", "doc", target="ada", dice="++++")[0].event
    assert track(table) == eased(before, [event.easing])


def test_rest_names_the_wound_that_it_lowers():
    table = wounded("hurt", "hurt", "very_hurt")
    told = table.do("pass_time", seconds=5 * 24 * 3600, dice="0000 0000 ++00")
    (rest,) = [item.event for item in told if item.event.kind == "deadlands.rested"]
    assert rest.line(LADDER).detail == "3 Health rolls, 1 successful (Hurt eased to Scratch)"


@given(boxes, earlier_wounds, st.integers(0, 1000))
def test_rest_tells_what_changed(boxes, wounds, luck):
    table = wounded("hurt", *wounds[:3], boxes=boxes, attributes={"Health": "Great"})
    before = track(table)
    told = table.do("pass_time", seconds=3 * WEEK, luck=luck)
    (rest,) = [item.event for item in told if item.event.kind == "deadlands.rested"]
    assert track(table) + Counter(scratch=rest.scratches) == eased(before, rest.easings)


@pytest.mark.parametrize("wounds", [[], ["hurt", "hurt"], ["very_hurt", "very_hurt", "near_death"]])
def test_the_odds_are_those_of_the_box_that_gets_marked(wounds):
    table = wounded().deal("KS QS AS")
    for level in wounds:
        table.do("wound", "ada", level=level)
    shot = {"weapon": "Revolver", "targets": ["ada"]}
    (odds,), marked = table.preview("shoot", "bart", **shot).odds, Counter()
    for faces in product("-0+", repeat=4):
        tried = branch(table)
        tried.do("shoot", "bart", **shot, dice="".join(faces))
        marked[next(iter(track(tried) - track(table)), "miss")] += Fraction(1, 81)
    assert {band.key: band.chance for band in odds.bands} == marked


def test_a_player_learns_of_a_foes_full_boxes_only_what_shows():
    previews = []
    for wounds in (["hurt"], ["hurt", "hurt"]):
        table = wounded(**GUNMAN).deal("AS KS QS")
        for level in wounds:
            table.do("wound", "bart", level=level)
        previews.append(table.preview("shoot", "ada", by=ANN, weapon="Revolver", targets=["bart"]))
    assert previews[0] == previews[1]
    table.do("shoot", "ada", by=ANN, weapon="Revolver", targets=["bart"], dice=HURT)
    assert table.log(ANN)[-1] == "Bart now looks: Very Hurt"


@pytest.mark.parametrize(
    ("saved", "words"),
    [
        ({"kind": "winded", "amount": "2d6", "scratches": 2}, "Ada loses 2d6 Wind: 2 Scratches"),
        (
            {"kind": "overruled", "was": "hurt", "now": None},
            "Ada takes no wound instead of Hurt, as the Marshal rules",
        ),
        ({"kind": "card_set", "card": "AS"}, "Ada is given the Ace of Spades"),
    ],
)
def test_older_events_read_as_they_did(saved, words):
    event = Event.load(saved | {"who": "Ada", "kind": f"deadlands.{saved['kind']}"})
    assert str(event.line(LADDER)) == words


def test_an_older_treatment_reads_as_it_did():
    saved = wounded("hurt").do("medicine", "doc", target="ada", dice="++++")[0].event.dump()
    del saved["easing"]
    assert str(Event.load(saved).line(LADDER)) == "Doc treats Ada (Hurt): Great, eased"


def shot_at(*rolls):
    table = wounded(chips=["white", "legend"]).deal("AS KS QS")
    for dice in rolls:
        shoot(table, dice)
    return table


def test_a_miss_leaves_the_offer_for_the_wound_before_it():
    table = shot_at(VERY_HURT, MISS, MISS)
    assert offers(table) == [{"white": "Hurt", "legend": "no wound"}]
    table.do("spend_chip", "ada", chip="white", on="wound")
    assert table.wounds("ada") == {"hurt": 1}
    table.do("overrule", "ada", level="scratch")  # the last miss
    assert table.wounds("ada") == {"scratch": 1, "hurt": 1}


def test_a_miss_does_not_keep_a_wound_fresh_for_longer():
    table = shot_at(HURT)
    table.end_turns("ada", "doc")
    shoot(table, MISS)
    table.end_turns("ada")
    assert (table.round, offers(table)) == (2, [{"white": "Scratch", "legend": "no wound"}])
    table.end_turns("doc")
    assert offers(table) == []


def test_a_wound_taken_back_brings_back_the_offer_but_one_that_a_chip_removed_does_not():
    table = shot_at(VERY_HURT, HURT)
    overruled, tapped, softened = branch(table), branch(table), branch(table)
    overruled.do("overrule", "ada", level="none")
    tapped.do("heal", "ada", level="hurt")
    softened.do("spend_chip", "ada", chip="legend", on="wound")
    assert offers(overruled) == offers(tapped) == [{"white": "Hurt", "legend": "no wound"}]
    assert offers(softened) == []


def test_a_wound_tapped_on_and_off_opens_no_older_one_to_chips_or_overruling():
    table = wounded("hurt", chips=["white"])
    table.do("pass_time", seconds=WEEK, dice="0000")
    table.do("wound", "ada", level="hurt")
    table.do("heal", "ada", level="hurt")
    assert offers(table) == []
    assert "no fresh wound" in table.refuses("spend_chip", "ada", chip="white", on="wound").reason
    assert table.refuses("overrule", "ada", level="none").field == "blow"


def test_a_softened_wound_gets_no_second_try_at_medicine():
    table = wounded("very_hurt", chips=["white"])
    table.do("medicine", "doc", target="ada", dice="0000")
    table.do("spend_chip", "ada", chip="white", on="wound")
    assert "one try" in table.refuses("medicine", "doc", target="ada").reason
