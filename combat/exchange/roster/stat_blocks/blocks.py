"""Where one character's stat block ends and the next begins."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from combat.exchange.roster.columns import NAME
from combat.exchange.roster.stat_blocks.labels import Labels, Piece
from combat.exchange.roster.stat_blocks.lines import Line
from combat.exchange.roster.stat_blocks.traits import Trait
from combat.rules.engine.fields import LONGEST_NAME

_AFTER_A_NAME = re.compile(r"[:,;(|\t–—]| - |\. ")
_LINES_UNDER_A_NAME = 12  # that may come before its first trait or label


class Passage(NamedTuple):
    line: Line
    pieces: Sequence[Piece]
    keys: frozenset[str]  # the fields that it labels, and the game's traits that it gives


@dataclass
class Block:
    line: Line
    name: Piece | None  # None for whatever stands above the first name
    passages: list[Passage] = field(default_factory=list)
    keys: set[str] = field(default_factory=set)
    is_one_line: bool = False

    def add(self, passage: Passage) -> None:
        self.passages.append(passage)
        self.keys |= passage.keys

    @property
    def awaits_entries(self) -> bool:
        """Whether it ends in a label with nothing under it yet."""
        last = self.passages[-1].pieces[-1] if self.passages else None
        return bool(last and last.column and not last.text)


def blocks_in(labels: Labels, lines: Iterable[Line]) -> list[Block]:
    passages = [passage_of(labels, line, labels.pieces(line)) for line in lines]
    blocks: list[Block] = []
    for index, passage in enumerate(passages):
        block = blocks[-1] if blocks else Block(passage.line, None)
        below = passages[index + 1 : index + 1 + _LINES_UNDER_A_NAME]
        if begun := _begun(labels, block, passage, below):
            blocks.append(begun)
        else:
            block.add(passage)
            blocks = blocks or [block]
    return blocks


def passage_of(labels: Labels, line: Line, pieces: Sequence[Piece]) -> Passage:
    keys = {piece.column.field for piece in pieces if piece.column}
    if not pieces[0].column:
        keys.update(_known_traits(labels, pieces[0].text))
    return Passage(line, pieces, frozenset(keys))


def _known_traits(labels: Labels, text: str) -> list[str]:
    found = labels.traits.listed(text[:400])
    return [one.column.trait for _, one in found if isinstance(one, Trait) and one.is_known]


def _begun(
    labels: Labels, block: Block, passage: Passage, below: Sequence[Passage]
) -> Block | None:
    """The block that this line begins, if it holds a name."""
    line, (first, *others) = passage.line, passage.pieces
    if first.column not in (None, NAME) or (block.name and line.raw.startswith(">")):
        return None
    name, rest = _name_and_rest(labels, first, is_first=not block.name or block.is_one_line)
    pieces = [*[Piece(None, rest)] * bool(rest), *others]
    begun = Block(line, name, is_one_line=bool(pieces))
    if pieces:
        begun.add(passage_of(labels, line, pieces))
    if first.column == NAME:
        begun.keys.add(NAME.field)
        return begun
    if len(name.text) > LONGEST_NAME or _known_traits(labels, name.text):
        return None
    if not block.name:
        return begun
    if pieces:
        is_next = block.is_one_line or not block.keys or begun.keys & block.keys
        return begun if is_next and (block.is_one_line or not line.is_bullet) else None
    return begun if _is_next_name(labels, block, line, below) else None


def _name_and_rest(labels: Labels, piece: Piece, *, is_first: bool) -> tuple[Piece, str]:
    """A name may have its traits on the same line: "Hob, the Younger: Strength Good"."""
    text = piece.text
    marks = _AFTER_A_NAME.finditer(text[: LONGEST_NAME + 3]) if piece.verbatim is None else ()
    for mark in marks:
        name, rest = text[: mark.start()].strip(), text[mark.end() :].strip()
        rest = rest.removesuffix(".").removesuffix(")") if mark[0] == "(" else rest
        found = [one for _, one in labels.traits.listed(rest[:400])]
        # In "Al, the Good" the whole is a name, so an unknown skill counts only in a list.
        is_list = is_first and len(found) > 1 and mark[0] != "("
        if name and found and isinstance(found[0], Trait) and (found[0].is_known or is_list):
            return piece._replace(text=name), rest
    return piece._replace(text=text.rstrip(":")), ""


def _looks_like_a_name(line: Line) -> bool:
    """Short, and no sentence."""
    words = line.text.split()
    has_capitals = not any(word[0].islower() and len(word) > 3 for word in words[2:])
    is_short = 0 < len(line.text) <= LONGEST_NAME
    is_sentence = len(words) > 2 and line.text.endswith((".", "!", "?", "”", '"'))
    is_labelled = ": " in line.text or line.is_bullet
    return is_short and bool(line.heading or (has_capitals and not is_sentence and not is_labelled))


def _is_next_name(labels: Labels, block: Block, line: Line, below: Sequence[Passage]) -> bool:
    """A lone line is one if a stat block follows it, and more surely if that repeats a label."""
    if not _looks_like_a_name(line) or (block.awaits_entries and not line.heading):
        return False
    opening = None
    for passage in below:
        is_rival = passage.line.heading or (passage.line.is_apart and not line.heading)
        if passage.keys:
            opening = passage
            break
        if is_rival and _looks_like_a_name(passage.line):
            break
    if opening is None:
        return False
    is_next_to_it = opening is below[0]
    is_repeat = bool(opening.keys & block.keys)
    if not line.heading and not line.is_apart:
        return is_next_to_it and (is_repeat or block.is_one_line)
    if not block.keys:  # so the line above was a title, unless this one only describes it
        is_title_case = all(not word[0].islower() for word in line.text.split() if len(word) > 3)
        return bool(line.heading) or (is_title_case and not block.line.heading)
    if is_repeat or block.is_one_line:
        return True
    is_trait = any(isinstance(one, Trait) for _, one in labels.traits.listed(line.text))
    begins_well = opening.pieces[0].column or opening.keys & {*labels.sheet.ruleset.attributes}
    if line.heading or block.line.heading:
        return bool(line.heading == block.line.heading and begins_well and is_next_to_it)
    return bool(is_next_to_it and not opening.line.is_apart and begins_well and not is_trait)
