"""Every Accursed Toys page and dialog, as each kind of seat is served it."""

import re
from html import unescape

import pytest
from django.test import Client

from combat.rules.engine.events import Event

OPEN_TO_ALL = ("character", "edit", "repair")
GM_ONLY = ("wound",)
KITE = {
    "name": "Kite",
    "attributes": {"Repairability": "Good", "Mobility": "Superb"},
    "skills": {"Repair": "Good"},
    "parts": ["sail", "tail", "spars"],
}

pytestmark = pytest.mark.django_db(transaction=True)


class Seat:
    def __init__(self, door, **form):
        self.client = Client()
        self.table = self.client.post(door, form).url.partition("#")[0]

    def get(self, path=""):
        return self.client.get(self.table + path)

    def do(self, do, **fields):
        command = {"do": do, **fields}
        answer = self.client.post(self.table + "command", command, "application/json").text
        assert 'data-ok="true"' in answer, answer


@pytest.fixture
def seats():
    """The GM, the owner of a torn kite, and another player. A foe is hurt, and one is a mystery."""
    gm = Seat("/", name="Playroom", rules="toys")
    invite = re.search(r"/join/[\w-]+", gm.get("dialog/invite").text)[0]
    owner, other = Seat(invite, name="Ann"), Seat(invite, name="Bob", character="ready:Dollop")
    owner.do("add", sheet=KITE)
    gm.do("add", ready_made="Vacuum Cleaner")
    gm.do("add", ready_made="Dust Bunny", mysterious=True)
    gm.do("wound", who="kite", level="deep", part="spars", type="Fire")
    gm.do("wound", who="vacuum-cleaner", level="deep", part="nozzle")
    return gm, owner, other


@pytest.mark.parametrize("fighting", [False, True])
def test_every_dialog_opens_for_those_it_is_meant_for(seats, fighting):
    gm, owner, _ = seats
    if fighting:
        gm.do("start")
        owner.do("repair", who="kite", target="kite", level="deep", materials=True)
    for seat in seats:
        for name in (*OPEN_TO_ALL, *GM_ONLY, "roll"):
            for who in ("kite", "vacuum-cleaner", "dust-bunny"):
                response = seat.get(f"dialog/{name}?who={who}")
                is_owner = seat is owner and who == "kite"
                if seat is gm or name in {"character", "repair"} or (is_owner and name != "wound"):
                    assert response.status_code == 200, (name, who)
                    assert 'id="dialog-title"' in response.text
                elif name in GM_ONLY or who != "kite":
                    assert response.status_code == 403, (name, who)
                assert response.status_code in {200, 403}
                assert seat is gm or "nozzle" not in response.text


def test_the_dialogs_that_need_nobody_open_without(seats):
    gm, owner, _ = seats
    assert owner.get("dialog/edit").text.count('name="level"') == 1 + 3 + 5 + 7 + 1  # and a spare
    assert "wound?who=dust-bunny" in gm.get("dialog/wound").text
    hurt = re.compile(r"repair\?who=([\w-]+)")
    assert hurt.findall(gm.get("dialog/repair").text) == ["kite", "vacuum-cleaner"]
    assert hurt.findall(owner.get("dialog/repair").text) == ["kite"]


def test_the_repair_dialog_says_who_how_long_and_the_chance(seats):
    page = seats[1].get("dialog/repair?who=kite").text
    assert "30 seconds" in page
    assert "needs Superb" in page
    assert "Kite · 38%" in page  # Good and Good, so the dice must show +1: 31 ways in 81
    assert "Dollop" in page
    assert page.count('name="job"') == 1  # Dollop is someone else's


def test_the_gm_can_have_a_toy_mend_a_foe_or_mend_it_outright(seats):
    gm, owner, _ = seats
    page = gm.get("dialog/repair?who=vacuum-cleaner").text
    assert '"who":"kite"' in page
    assert '"do":"heal"' in page
    assert "Dust Bunny" not in gm.get("dialog/repair?who=kite").text
    assert '"do":"heal"' not in owner.get("dialog/repair?who=kite").text


def test_the_repair_dialog_repeats_the_last_entry_only_if_it_is_this_toys_repair(seats):
    gm, owner, _ = seats

    def result(who):
        address = re.search(r'hx-get="(latest[^"]+)"', gm.get(f"dialog/repair?who={who}").text)[1]
        return owner.get(unescape(address)).text

    assert result("kite") == ""
    owner.do("repair", who="kite", target="kite", level="deep", materials=True)
    gm.do("say", text="Well?")
    assert "repairs itself" in result("kite")
    assert result("vacuum-cleaner") == ""
    gm.do("undo")
    assert "Undone: Kite repairs itself" in result("kite")


def test_the_figure_tears_a_part_that_has_no_shape_of_its_own(seats):
    gm, owner, _ = seats
    assert re.findall(r'class="part (\w+) torn"', owner.get().text) == ["patch"]
    gm.do("move_wound", who="kite", part="spars", to="tail")
    assert re.findall(r'class="part (\w+) torn"', owner.get().text) == ["tail"]


def test_everyone_sees_a_repair_progress(seats):
    gm, owner, _ = seats
    gm.do("start")
    owner.do("repair", who="kite", target="kite", level="deep", materials=True)
    for seat in seats:
        assert re.search(r'<progress [^>]*value="1" max="10"', seat.get().text)


def rules_of(kind):
    if re.match(r"combat\.rules\.(commands|scenes|toys)\.", kind.__module__) and kind.rule:
        yield kind.rule
    for subclass in kind.__subclasses__():
        yield from rules_of(subclass)


def test_the_rules_page_has_every_anchor_that_the_log_links_to():
    page, linked = Client().get("/rules/toys").text, set(rules_of(Event))
    assert {"moving", "mat"} <= linked <= set(re.findall(r'<h[23] id="([\w-]+)"', page))
