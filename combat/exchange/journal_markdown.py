"""Pages as Markdown files, with only what their reader may know."""

import base64
import re
from collections.abc import Callable
from io import BytesIO
from itertools import count
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from combat import models
from combat.exchange.story.markdown import plain
from combat.rules.engine.viewer import Viewer
from combat.table.journal import markup, pictures, searching
from combat.table.journal.links import SOMETHING_UNKNOWN, UNKNOWN, Links
from combat.table.storage.snapshot import Table

_NOT_IN_A_NAME = re.compile(r'[<>:"/\\|?*]')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)  # to Windows


def _markdown(page: models.Page, links: Links, address: Callable[[str], str]) -> str:
    def named(found: re.Match[str]) -> str:
        if UNKNOWN.fullmatch(found[1]):
            return found[2] or SOMETHING_UNKNOWN
        target = links.find(found[1])
        return markup.link(target.name, found[2]) if target else found[0]

    text = markup.LINK.sub(named, links.shown(page))
    text = markup.PICTURE.sub(lambda found: address(found[1]), text)
    return f"# {plain(page.title)}\n\n{text.strip()}\n"


def page_file(page: models.Page, links: Links) -> str:
    """Its pictures are inside it, each once, however often the text repeats it."""
    webps = {row.slug: bytes(row.webp) for row in pictures.shown_on(page)}

    def address(slug: str) -> str:
        encoded = base64.b64encode(webps.pop(slug, b"")).decode()
        return f"data:image/webp;base64,{encoded}"

    return _markdown(page, links, address)


def _file_name(name: str) -> str:
    safe = _NOT_IN_A_NAME.sub("-", name)[:60].strip(" .") or "-"
    return f"-{safe}" if _DEVICE.fullmatch(safe) else safe


def journal_archive(table: Table, seat: Viewer) -> bytes:
    """A zip file with a folder for each folder, and each page's pictures beside it."""
    links, archive = Links(table, seat), BytesIO()
    taken: set[str] = set()
    namesakes: dict[str, count[int]] = {}
    with ZipFile(archive, "w", ZIP_DEFLATED) as files:
        for page in searching.search(table, seat, "", links):
            folder = searching.folder_of(table, seat, page)
            within = f"{_file_name(folder)}/" if folder else ""
            name = stem = within + _file_name(page.title)
            while name.casefold() in taken:
                name = f"{stem} {next(namesakes.setdefault(stem.casefold(), count(2)))}"
            taken.add(name.casefold())
            files.writestr(f"{name}.md", _markdown(page, links, "{}.webp".format))
            for picture in pictures.shown_on(page):
                if (path := f"{within}{picture.slug}.webp") not in taken:
                    taken.add(path)
                    files.writestr(path, bytes(picture.webp), ZIP_STORED)
    return archive.getvalue()
