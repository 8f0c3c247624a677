"""The journal in a campaign file: the pages that the exporting GM can read, deleted ones too."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Sum
from django.db.models.functions import Length

from combat import models
from combat.exchange.campaign import deleting, shape
from combat.exchange.campaign.pictures import read_embedded
from combat.exchange.campaign.portraits import as_text
from combat.exchange.places import Fault, reading, refuse_repeats
from combat.rules.engine.documents import Document
from combat.rules.engine.viewer import Viewer
from combat.rules.words import quoted
from combat.table.journal import access, audience, carried_over, markup, pictures
from combat.table.journal.fields import MOST_PAGES, UNTITLED
from combat.table.library.picture_decoding import Pixels


@dataclass(frozen=True)
class CheckedPage:
    columns: Mapping[str, Any]
    pictures: Mapping[str, bytes]


def _dumped(page: models.Page) -> Document:
    return {
        "id": page.slug,
        "title": page.title,
        "folder": page.folder,
        "writer": page.writer,
        "to": audience.unpacked(page.readers),
        "writable": page.is_writable,
        "deleted": page.is_deleted,
        "version": page.version,
        "shown_at": page.shown_at,
        "shown_to": audience.unpacked(page.shown_to),
        "text": page.text,
    }


def dump_pages(campaign: str, gm: Viewer) -> list[Document]:
    """Without their pictures."""
    pages = access.readable(campaign, gm) | access.readable(campaign, gm, deleted=True)
    return [_dumped(page) for page in pages.defer("search").order_by("id")]


def add_pictures(campaign: str, pages: list[Document]) -> None:
    for page in pages:
        named = markup.pictures_in(page["text"])
        rows = pictures.of_campaign(campaign).filter(page__slug=page["id"], slug__in=named)
        page["pictures"] = [
            {"id": row.slug, "webp": as_text(bytes(row.webp))} for row in rows.order_by("id")
        ]


def room_for_pictures(campaign: str) -> int:
    """The most bytes that `add_pictures` adds."""
    wrapped = Length("webp") * 4 / 3 + 200
    return int(pictures.of_campaign(campaign).aggregate(total=Sum(wrapped))["total"] or 0)


def _checked(page: shape.Page, seats: Container[str], table_version: int) -> CheckedPage:
    writers = () if page.id == access.PARTY_PAGE else (page.writer,)
    for field, named in {"writer": writers, "to": page.to, "shown_to": page.shown_to}.items():
        for seat in () if named == "all" else named:
            if seat not in seats:
                raise Fault((field,), f"no seat has the id {quoted(seat)}")
    for field in ("version", "shown_at"):
        if getattr(page, field) > table_version:
            raise Fault((field,), "it is later than table_version")
    refuse_repeats(("pictures",), "id", (picture.id for picture in page.pictures))
    webps = {}
    for index, picture in enumerate(page.pictures):
        with reading("pictures", index, "webp"):
            webps[picture.id] = read_embedded(picture.webp).webp
    columns = {
        "slug": page.id,
        "title": page.title or UNTITLED,
        "folder": page.folder,
        "writer": page.writer if writers else "",
        "readers": audience.packed(page.to),
        "is_writable": page.writable,
        "is_deleted": page.deleted,
        "version": page.version,
        "shown_at": 0 if page.deleted else page.shown_at,
        "shown_to": audience.packed(page.shown_to),
        "text": page.text,
        "search": markup.searchable(page.title, page.text),
    }
    return CheckedPage(columns, webps)


def _carried_over(file: shape.Campaign, kept: Mapping[str, Pixels]) -> Iterator[CheckedPage]:
    gms = [seat.id for seat in file.seats if seat.role == "gm" and not seat.removed]
    notes = [carried_over.pinned_note(file.note, file.note_picture)]
    notes += [
        carried_over.encounter_note(one.id, one.name, one.note, one.note_picture, gms)
        for one in file.encounters
    ]
    for note in notes:
        if note.words or note.picture in kept:
            webps = {note.picture: kept[note.picture].webp} if note.picture in kept else {}
            yield CheckedPage(note.columns() | {"writer": file.exported_by}, webps)


def read_pages(file: shape.Campaign, kept: Mapping[str, Pixels]) -> list[CheckedPage]:
    """A file from before the journal gets a page for each of its notes."""
    if file.journal is None:
        return list(_carried_over(file, kept))
    refuse_repeats(("journal",), "id", (page.id for page in file.journal))
    if sum(not page.deleted for page in file.journal) > MOST_PAGES:
        raise Fault(("journal",), f"it holds at most {MOST_PAGES:,} pages")
    if sum(len(page.pictures) for page in file.journal) > pictures.MOST_PICTURES:
        raise Fault(("journal",), f"it holds at most {pictures.MOST_PICTURES} pictures")
    seats, pages = {seat.id for seat in file.seats}, []
    for index, page in enumerate(file.journal):
        with reading("journal", index):
            pages.append(_checked(page, seats, file.table_version))
    return pages


def save_pages(campaign: str, pages: list[CheckedPage]) -> None:
    for start in range(0, len(pages), deleting.PAGES_AT_ONCE):
        if start:
            deleting.let_others_write()
        batch = pages[start : start + deleting.PAGES_AT_ONCE]
        rows = [models.Page(campaign_id=campaign, **page.columns) for page in batch]
        for row, page in zip(models.Page.objects.bulk_create(rows), batch, strict=True):
            for slug, webp in page.pictures.items():
                row.pagepicture_set.create(slug=slug, webp=webp)
                deleting.let_others_write()
