"""A recap as Markdown, in which nothing that anyone typed becomes markup, a link or a mention."""

import re
from collections.abc import Iterator
from datetime import datetime, tzinfo

from combat.rules.engine.viewer import Viewer
from combat.screens.shared.story import Chapter, Recap
from combat.table.storage.snapshot import Table

_MARKUP = re.compile(r"[\\`*_{}\[\]<>#|~&$@^]|^[-+]|:(?=\S)|\.(?=[^\W\d])")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def plain(text: str) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return _LIST_NUMBER.sub(r"\1\\\2", escaped)


def _day(moment: datetime, zone: tzinfo | None) -> str:
    return f"{moment.astimezone(zone):%Y-%m-%d}" if zone else f"{moment:%Y-%m-%d} (UTC)"


def as_markdown(table: Table, viewer: Viewer, recap: Recap, zone: tzinfo | None = None) -> str:
    day = f"{_day(recap.began, zone)} · " if recap.began else ""
    story = [*_gm_words(recap), *(part for one in recap.chapters for part in _chapter(one))]
    parts = [
        f"# {plain(table.name)}: {recap.title}",
        f"{day}{table.game.title} · as seen by {plain(viewer.name)}",
        *(story or ["Nothing to tell."]),
    ]
    return "\n\n".join(parts) + "\n"


def _gm_words(recap: Recap) -> Iterator[str]:
    if recap.gm_words:
        yield f"## From the {recap.gm}"
        yield from filter(None, map(plain, recap.gm_words.splitlines()))


def _chapter(chapter: Chapter) -> Iterator[str]:
    if chapter.title:
        yield f"## {plain(chapter.title)}"
    for block in chapter.blocks:
        text = plain(block.text)
        yield {
            "paragraph": text,
            "fight": f"{'###' if chapter.title else '##'} {text}",
            "quote": f"> “{text}” — {plain(block.who)}",
            "handout": f"A handout comes to light: “{text}”",
        }[block.kind]
