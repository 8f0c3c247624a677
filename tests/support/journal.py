"""Reading and typing in a journal, as its pages do."""

from io import BytesIO
from itertools import count

import httpx
from PIL import Image

from tests.support.client import Json, Seat
from tests.support.party import Tab

_KEYS = count()


def pages(seat: Seat, q: str = "") -> dict[str, Json]:
    response = seat.request("GET", "/journal", params={"q": q})
    assert response.is_success, response.text
    return {page["id"]: page for page in response.json()["pages"]}


def texts(seat: Seat) -> list[str]:
    return [page["text"] for page in pages(seat).values()]


def autosave(seat: Seat, page: str, base: str, text: str, key: str = "") -> httpx.Response:
    form = {"page": page, "key": key or f"k{next(_KEYS)}", "base.text": base, "words.text": text}
    return Tab.of(seat).post("journal/save", data=form)


def small_picture(colour: str = "tan") -> bytes:
    png = BytesIO()
    Image.new("RGB", (8, 8), colour).save(png, "PNG")
    return png.getvalue()


def add_picture(seat: Seat, page: str, colour: str = "tan") -> str:
    """Returns what to type to show it."""
    files = {"picture": small_picture(colour)}
    return Tab.of(seat).post(f"journal/add-picture?page={page}", files=files).json()["markup"]


def picture_address(page: str, markup: str) -> str:
    return f"journal/picture/{page}/{markup.removeprefix('![](picture:').removesuffix(')')}"


def all_it_gets(seat: Seat, *ids: str) -> str:
    """Every byte that the journal gives a seat, when it asks after these pages too."""
    is_tv = seat.view()["you"]["role"] == "spectator"
    tab = Tab.watching(seat) if is_tv else Tab.of(seat)
    paths = ["", "dialog/journal", "dialog/journal-deleted", "journal/handout", "journal/links"]
    dialogs = (f"dialog/journal-{name}" for name in ("page", "earlier", "edit", "share", "show"))
    about_one = (*dialogs, "journal/words", "journal/page.md")
    paths += [f"{path}?page={page}" for path in about_one for page in ids]
    got = [tab.get(path).text for path in paths]
    return "".join(got + [seat.request("GET", path).text for path in ("", "/journal", "/log")])
