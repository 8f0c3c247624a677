"""A recap as Markdown, in which nothing that anyone typed becomes markup, a link or a mention."""

import re
from collections.abc import Iterator
from datetime import datetime, tzinfo

from combat.exchange.story.recap import Beat, Chapter, Recap
from combat.rules.engine.viewer import Viewer
from combat.rules.fudge.ladder import Ladder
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
    blocks = [
        f"# {plain(table.name)}: {recap.stretch.title}",
        f"{day}{table.game.title} · as seen by {plain(viewer.name)}",
        *(block for one in recap.chapters for block in _chapter(table.game.ruleset.ladder, one)),
    ]
    if not recap.chapters:
        blocks.append("No fight, wound or notable roll.")
    return "\n\n".join(blocks) + "\n"


def _chapter(ladder: Ladder, chapter: Chapter) -> Iterator[str]:
    if chapter.title:
        yield f"## {chapter.title}"
    for number, beats in chapter.rounds.items():
        if number:
            yield f"### Round {number}"
        yield "\n".join(_beat(ladder, beat) for beat in beats)
    if chapter.is_fight:
        yield f"*The fight {'ends' if chapter.is_over else 'stands'} in round {chapter.round}.*"
    if chapter.is_fight and chapter.toll:
        yield "### The toll"
        yield "\n".join(f"- **{plain(who)}** {plain(how)}" for who, how in chapter.toll.items())


def _beat(ladder: Ladder, beat: Beat) -> str:
    line = beat.line
    who = f"**{plain(line.who)}** " if line.who.strip() else ""
    outcome = f": {plain(line.outcome)}" if line.outcome else ""
    rolls = (f"\n  - {why}: {plain(line.working(roll, ladder))}" for why, roll in beat.notable)
    return f"- {who}{plain(line.text)}{outcome}{''.join(rolls)}"
