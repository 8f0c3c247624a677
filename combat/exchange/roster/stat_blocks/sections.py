"""Which label each line of a stat block comes under."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from combat.exchange.roster.columns import Column
from combat.exchange.roster.stat_blocks.blocks import Block, Passage
from combat.exchange.roster.stat_blocks.labels import TRAIT_LISTS, Labels
from combat.exchange.roster.stat_blocks.lines import Line


@dataclass
class Run:
    """Some text under one label, or under none."""

    line: Line
    column: Column | None
    text: str
    verbatim: Any = None
    is_bullet: bool = False  # and so one entry, whatever commas it has


def runs_in(labels: Labels, block: Block) -> list[Run]:
    runs: list[Run] = []
    section: Column | None = None
    layout = ""  # of the section's entries so far: "inline", "bullets" or "lines"
    for passage in block.passages:
        line = passage.line
        if section and labels.is_prose(section) and _goes_on_with_prose(passage):
            runs += _prose(line, section, is_first=not layout)
            layout = "lines"
            continue
        for column, text, verbatim in passage.pieces:
            if column:
                takes_more = labels.is_list(column) or labels.is_prose(column) or not text
                section, layout = column if takes_more else None, "inline" if text else ""
                runs += [Run(line, column, text, verbatim)] if text else []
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
                runs.append(Run(line, section, text, is_bullet=line.is_bullet))
                section = section if section and labels.is_list(section) else None
    return runs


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
