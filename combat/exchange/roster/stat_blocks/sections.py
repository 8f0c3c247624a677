"""Which label each line of a stat block comes under."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from combat.exchange.roster.columns import Column
from combat.exchange.roster.stat_blocks.blocks import Block, Passage
from combat.exchange.roster.stat_blocks.labels import TRAIT_LISTS, Labels, Piece
from combat.exchange.roster.stat_blocks.lines import Line

GIFTS, FAULTS = Column("gifts"), Column("faults")
_QUOTED_NAME = re.compile(r'[-*] ("(?:[^"\\\x00-\x1f]|\\["\\])+")(: .+| \(.+\)|)')


@dataclass
class Run:
    """Some text under one label, or under none."""

    line: Line
    column: Column | None
    text: str
    verbatim: Any = None
    is_bullet: bool = False  # and so one entry, whatever commas it has
    is_mixed: bool = False  # under "Gifts & Faults", and so perhaps a fault
    name: str = ""  # one in quotation marks, which is taken as it stands; `text` is what follows


def runs_in(labels: Labels, block: Block) -> list[Run]:
    runs: list[Run] = []
    section: Column | None = None
    layout = ""  # of the section's entries so far: "inline", "bullets" or "lines"
    is_mixed = False
    heading = block.line  # the line that began the section
    for passage in block.passages:
        line = passage.line
        if section and labels.is_prose(section) and _goes_on_with_prose(passage):
            runs += _prose(line, section, is_first=not layout)
            layout = "lines"
            continue
        is_listing = section and labels.is_list(section) and layout != "inline"
        if is_listing and (quoted := _QUOTED_NAME.fullmatch(line.raw.strip())):
            runs.append(Run(line, section, quoted[2], is_bullet=True, name=json.loads(quoted[1])))
            layout = "bullets"
            continue
        pieces = passage.pieces
        if is_listing and section in (GIFTS, FAULTS) and _is_entry(labels, passage, heading):
            pieces = [Piece(None, line.text)]
        for column, text, verbatim in pieces:
            if is_mixed and line.is_bullet and text and column in (GIFTS, FAULTS):
                runs.append(Run(line, column, text, is_bullet=True))  # "- Fault: Greedy"
                layout = layout or "bullets"
            elif column:
                heading, is_mixed = line, line.heads_both and column == GIFTS
                takes_more = labels.is_list(column) or labels.is_prose(column) or not text
                section, layout = column if takes_more else None, "inline" if text else ""
                runs += [Run(line, column, text, verbatim, is_mixed=is_mixed)] if text else []
            elif section and layout in ("inline", "bullets") and _is_wrapped(runs[-1], passage):
                runs[-1].text += f" {text}"
            else:
                if (
                    section
                    and section not in TRAIT_LISTS
                    and _ends(labels, passage, section, layout)
                ):
                    section = None
                layout = layout or ("bullets" if line.is_bullet else "lines")
                is_mixed = is_mixed and section == GIFTS
                runs.append(Run(line, section, text, is_bullet=line.is_bullet, is_mixed=is_mixed))
                section = section if section and labels.is_list(section) else None
    _sort_by_sign([run for run in runs if run.is_mixed])
    return runs


def _is_entry(labels: Labels, passage: Passage, heading: Line) -> bool:
    """Among the bullets of a list, "Secret: a spy" is a fault, and does not begin the notes."""
    line, column = passage.line, passage.pieces[0].column
    is_under_it = line.is_bullet and (not heading.is_bullet or _indent(line) > _indent(heading))
    says_notes = "note" in line.text.partition(":")[0].lower()
    return bool(is_under_it and column and labels.is_prose(column) and not says_notes)


def _sort_by_sign(mixed: list[Run]) -> None:
    """Where the bullets are both + and -, they tell gifts from faults."""
    signs = [run.line.raw.lstrip()[:1] for run in mixed]
    if set(signs) == {"+", "-"}:
        for run, sign in zip(mixed, signs, strict=True):
            run.column, run.is_mixed = GIFTS if sign == "+" else FAULTS, False


def _goes_on_with_prose(passage: Passage) -> bool:
    is_sheet = passage.pieces[0].column or (passage.keys and len(passage.pieces) == 1)
    return passage.line.raw.startswith(">") or not is_sheet


def _prose(line: Line, section: Column, *, is_first: bool) -> Iterator[Run]:
    """As it was typed, with its paragraphs."""
    if line.is_apart and not is_first:
        yield Run(line, section, "")
    is_quoted = line.raw.startswith(">")
    yield Run(line, section, line.raw[1:].removeprefix(" ") if is_quoted else line.raw.strip())


def _is_wrapped(above: Run, passage: Passage) -> bool:
    line = passage.line
    if line.is_bullet or line.is_apart or line.heading or above.verbatim is not None:
        return False
    is_hanging = _indent(line) > _indent(above.line) and bool(re.search("[,;]", above.text[:400]))
    is_mid_entry = (is_hanging or line.text[:1].islower()) and not passage.keys
    return above.text.endswith((",", ";")) or is_mid_entry


def _indent(line: Line) -> int:
    return len(line.raw) - len(line.raw.lstrip())


def _ends(labels: Labels, passage: Passage, section: Column, layout: str) -> bool:
    """Whether a line is no longer of the list above it."""
    line = passage.line
    if labels.is_prose(section):
        return True
    if line.is_bullet:
        return False
    is_attribute = bool(passage.keys & {*labels.sheet.ruleset.attributes})
    is_heading = line.heading not in ("", "bold") or line.text.endswith(":")
    return (
        is_attribute
        or is_heading
        or layout == "bullets"
        or (layout == "inline" and not _indent(line))
    )
