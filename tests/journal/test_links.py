"""Links lead where their reader may go, and whatever else is typed stays text."""

import re

from tests.support.journal import all_it_gets, autosave, pages, texts
from tests.support.party import Tab

LINKS = "[[the plot]], [[Lurker]], [[Crypt]], [[Ghoul]], [[Unwritten]], [[rat]], [[Crypt|below]]"


def article(seat, page):
    html = Tab.of(seat).read(f"dialog/journal-page?page={page}")
    return html.partition('<article class="paper">')[2].partition("</article>")[0]


def leads(seat, page):
    return re.findall(r'hx-get="dialog/([^"]+)">([^<]+)<', article(seat, page))


def with_secrets(party):
    gm = party.gm
    gm.do("write", id="plot", title="The Plot", text="")
    gm.do("add", sheet={"id": "lurker", "name": "Lurker", "side": "foes"}, hidden=True)
    gm.do("add_scene", id="crypt", name="Crypt")
    gm.do("add", sheet={"id": "ghoul", "name": "Ghoul", "side": "foes"}, scene="crypt")
    gm.do("write", id="clue", title="Clue", text=LINKS, to="all", writable=True)
    return gm, party.ann


def test_a_link_gives_away_no_name_until_its_reader_knows_it(party):
    gm, ann = with_secrets(party)
    assert leads(gm, "clue") == [
        ("journal-page?page=plot", "The Plot"),
        ("character?who=lurker", "Lurker"),
        ("scene?scene=crypt", "Crypt"),
        ("scene?scene=crypt", "Ghoul"),
        ("character?who=rat", "Rat"),
        ("scene?scene=crypt", "below"),
    ]
    secrets = ("plot", "lurker", "crypt", "ghoul", "unwritten")
    got = all_it_gets(ann, "clue").lower()
    assert [word for word in secrets if word in got or pages(ann, word)] == []
    assert leads(ann, "clue") == [("character?who=rat", "Rat")]
    assert [list(pages(ann, word)) for word in ("rat", "below")] == [["clue"]] * 2
    assert list(pages(gm, "ghoul unwritten")) == ["clue"]

    gm.do("share_page", id="plot", to="all")
    gm.do("mark", who="lurker", hidden=False)
    gm.do("write", title="Unwritten", text="", to="all")
    assert [name for _, name in leads(ann, "clue")] == ["The Plot", "Lurker", "Unwritten", "Rat"]
    gm.do("show_scene", scene="crypt")
    assert "[[Crypt]], [[Ghoul]]" in pages(ann)["clue"]["text"]


def test_links_outlast_new_names_and_a_writer_who_cannot_see_them(party):
    gm, ann = with_secrets(party)
    before, (seen,) = leads(gm, "clue"), texts(ann)
    gm.do("write", id="plot", title="The [Plan]", text="")
    gm.do("edit", who="rat", sheet={"name": "Mouse"})
    autosave(ann, "clue", seen, f"Look: {seen}")
    ann.do("write", id="clue", title="Clue", text=texts(ann)[0] + "!")
    after = leads(gm, "clue")
    assert [dialog for dialog, _ in after] == [dialog for dialog, _ in before]
    assert (after[0][1], after[4][1]) == ("The [Plan]", "Mouse")


def test_guessing_at_a_secret_tells_nothing(party):
    _, ann = with_secrets(party)
    guesses = "[[The Plot]] [[page:plot]] [[page:none]] [[character:lurker]] [[typed::x]]"
    ann.do("write", id="guess", title="Guess", text=guesses)
    assert (pages(ann)["guess"]["text"], leads(ann, "guess")) == (guesses, [])


def test_markdown_is_drawn_but_html_stays_text_and_nothing_loads_from_elsewhere(party):
    text = (
        '# Wanted\n**Bart** <b hx-get="/x">x</b> <script>1</script>\n\n'
        "![far](https://example.org/a.png) ![](//example.org/a.png) ![](data:image/png;base64,AA)\n"
        "[a](javascript:alert(1)) [b](/t/x/export) [c](https://example.org) [[<i>|<u>]]\n\n"
        "| a |\n|--:|\n| 1 |"
    )
    party.ann.do("write", id="p", title="<blink>", text=text, folder="<blink>")
    html = article(party.ann, "p")
    table = {"table", "thead", "tbody", "tr", "th", "td"}
    assert set(re.findall(r"<(\w+)", html)) == {"h3", "p", "strong", "br", "i", "a", *table}
    assert re.findall(r'<[^>]* (?:href|src|style|hx-get)="([^"]*)', html) == ["https://example.org"]
    assert "<blink" not in all_it_gets(party.ann, "p").replace('"<blink>"', "").replace("\\<", "")
