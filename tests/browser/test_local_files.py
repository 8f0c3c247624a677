"""Files as a GM in another country has them: their encoding, and their date."""

from datetime import datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.support.pages import site  # noqa: F401


def open_table(gm):
    gm.goto("/")
    gm.get_by_label("Campaign name").fill("Coffin Creek")
    gm.get_by_text("Open the table").click()
    expect(gm.get_by_label("Invite link")).to_be_visible()
    gm.keyboard.press("Escape")


def test_a_cyrillic_roster_is_read_once_named_and_the_recap_has_the_local_date(laptop):
    # Whatever the hour, one of these two is on another day than UTC.
    is_late = datetime.now(ZoneInfo("UTC")).hour >= 11
    zone = "Pacific/Kiritimati" if is_late else "Etc/GMT+12"
    gm = laptop(timezone_id=zone)
    open_table(gm)
    gm.get_by_role("button", name="Menu").click()
    gm.get_by_role("button", name="Import and export").click()
    gm.get_by_role("button", name="Add from a spreadsheet").click()
    cast = "Name;Нелли;Док\nAGI;Great (2);Poor".encode("cp1251")
    gm.get_by_label("Or choose a text, CSV or xlsx file").set_input_files(
        {"name": "cast.csv", "mimeType": "text/csv", "buffer": cast}
    )
    gm.get_by_label("pick the file's encoding").select_option("cp1251")
    expect(gm.locator("#roster-preview")).to_contain_text("Нелли")
    gm.get_by_role("button", name="Add 2 to the table").click()
    expect(gm.locator("#roster")).to_contain_text("Нелли")

    gm.get_by_role("button", name="Give Нелли an Incapacitated").click()
    expect(gm.locator("#log")).to_contain_text("Incapacitated")
    gm.goto(gm.url.partition("#")[0] + "recap/0")
    began = datetime.fromisoformat(gm.locator("header time").get_attribute("datetime"))
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Download as Markdown").click()
    assert f"\n{began.astimezone(ZoneInfo(zone)):%Y-%m-%d} · " in download.value.path().read_text(
        "utf-8"
    )
