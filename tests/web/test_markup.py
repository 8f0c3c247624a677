"""Whatever people type stays text."""

from html.parser import HTMLParser

from tests.support.party import Party, Tab
from tests.support.wiretap import dialogs

NASTY = """<blink hx-get="/x">'" hx-x="' hx-y='{{ 7 * 7 }}"""


class Markup(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.names, self.text = set(), ""
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.names |= {tag, *(name for name, _ in attrs)}

    def handle_data(self, data):
        self.text += data


def test_markup_in_every_name_and_message_stays_text_on_every_page(local, rules):
    party = Party(local, rules, NASTY)
    gm, cy = party.gm, local.join(party.gm.invite, NASTY)
    arms = {
        "deadlands": {"weapons": [{"name": NASTY}], "hexes": [{"name": f"{NASTY}!"}]},
        "toys": {"attacks": [{"name": NASTY, "skill": NASTY, "type": "Fire"}]},
        "fudge": {"weapons": [{"name": NASTY, "skill": NASTY}], "gifts": [NASTY]},
    }
    sheet = {"name": NASTY, "notes": NASTY, "private_notes": NASTY, "skills": {NASTY: "Good"}}
    cy.do("add", sheet=sheet | arms[rules] | {"id": "cy"})
    gm.do("add", sheet=sheet | {"id": "foe", "side": "foes"}, group=NASTY)
    gm.do("lay_mat")
    gm.do("save_beast", who="foe")
    gm.do("pin", text=NASTY)
    party.prepare(NASTY).do("set_scene", notes=NASTY)
    cy.do("say", text=NASTY, to=gm.id)
    gm.do("open_session")
    gm.do("ask_roll", combatants=["cy"], trait=NASTY, difficulty="Fair")
    party.to_turn_of("cy")
    gm.do("add_condition", who="cy", name=NASTY)
    stranger = Tab(local, "/")
    pages = [stranger.post(f"/join/{gm.invite}", data={"name": NASTY}).text]
    stranger.post(f"/join/{gm.invite}/knock", data={"seat": cy.id})
    for tab in (Tab.of(gm), Tab.of(cy)):
        pages += [tab.read(path) for path in ("/", "", "poll", "history", "recap/1")]
        pages.append(tab.post("command", json={"do": NASTY, "key": NASTY}).text)
        assert all(NASTY[:20] in Markup(page).text for page in pages[:7])
        pages += [tab.get(f"dialog/{name}?who=cy").text for name in dialogs(rules)]
    pages.append(stranger.read(f"/seat/{cy.token}"))
    assert Markup("".join(pages)).names.isdisjoint({"blink", "hx-x", "hx-y"})
