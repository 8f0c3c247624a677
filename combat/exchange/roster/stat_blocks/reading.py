"""From stat blocks to sheets. What is not understood goes into the notes, and is pointed out."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple, get_origin

from combat.exchange.roster.cells import read_cell
from combat.exchange.roster.columns import Column
from combat.exchange.roster.filling import NOTHING, Roster, add_reactions, doubts, side_named
from combat.exchange.roster.looks import LOOK_COLUMNS, look_in
from combat.exchange.roster.power_cells import Library, read_powers
from combat.exchange.roster.power_columns import HEX_EFFECTS, POWERS, enter_powers
from combat.exchange.roster.stat_blocks.blocks import Block, blocks_in, passage_of
from combat.exchange.roster.stat_blocks.entries import entries_in, read_entry
from combat.exchange.roster.stat_blocks.gifts_and_faults import sorted_out
from combat.exchange.roster.stat_blocks.labels import NOTES, TRAIT_LISTS, Labels
from combat.exchange.roster.stat_blocks.lines import lines_of
from combat.exchange.roster.stat_blocks.sections import Run, runs_in
from combat.exchange.roster.stat_blocks.traits import Trait, Traits
from combat.rules.commands.combatants import MOST_COMBATANTS
from combat.rules.engine.fields import fold, read
from combat.rules.engine.game import AnyGame
from combat.rules.engine.sheet import Sheet
from combat.rules.refusal import Malformed
from combat.rules.words import listed, quoted

LONGEST_TEXT = 500_000
MOST_ENTRIES = 20_000  # lines, and the commas and the like along them
_LOOKED_AT = 20_000  # characters, to tell stat blocks from a spreadsheet
_MOST_FAULTS = 12  # of one character: those that are listed, and those that its sheet may refuse
_REACTIONS = Column("reactions")
_PLAIN_NAME = "Unnamed"


def has_stat_blocks(game: AnyGame, text: str) -> bool:
    """Whether it has a label such as "Gifts:", or one of the game's traits with a level."""
    blocks = blocks_in(Labels(Traits(game)), islice(lines_of(text[:_LOOKED_AT]), 200))
    return any(block.keys for block in blocks)


def is_of_a_stat_block(game: AnyGame, cell: str) -> bool:
    """The same, of what a spreadsheet would take for a name or a heading."""
    labels = Labels(Traits(game))
    return any(passage_of(labels, one, labels.pieces(one)).keys for one in lines_of(cell[:400]))


def read_stat_blocks(game: AnyGame, text: str, library: Library, side: str) -> Roster:
    """`side` is for those that name none."""
    if len(text) > LONGEST_TEXT:
        raise Malformed(f"That is over {LONGEST_TEXT:,} characters of text. Paste fewer at a time.")
    if sum(map(text.count, "\n,;|•·")) + text.count("\r") - text.count("\r\n") > MOST_ENTRIES:
        raise Malformed(f"That is over {MOST_ENTRIES:,} lines and entries. Paste fewer at a time.")
    labels, remarks = Labels(Traits(game)), []
    blocks = blocks_in(labels, lines_of(text))
    for block in blocks:
        if not block.name and block.keys:
            number = next(one.line.number for one in block.passages if one.keys)
            how = "Begin each character with its name, on a line of its own."
            raise Malformed(f"Line {number} comes before any name. {how}")
        if not block.keys:
            first, last = block.line.number, max([0, *(one.line.number for one in block.passages)])
            lines = f"Lines {first} to {last} were" if last > first else f"Line {first} was"
            remarks.append(f"{lines} left out, as no character: {quoted(block.line.text)}.")
    blocks = [block for block in blocks if block.keys]
    if len(blocks) > MOST_COMBATANTS:
        raise Malformed(f"That is {len(blocks)} characters, and a table holds {MOST_COMBATANTS}.")
    drafts = [_Draft(labels, library, block) for block in blocks]
    sheets = tuple(draft.sheet(side) for draft in drafts)
    for draft, sheet in zip(drafts, sheets, strict=True):
        remarks += draft.remarks(sheet)
    if short := {pair: None for draft in drafts for pair in draft.short}:
        remarks.append(f"Short forms were read: {listed(f'{quoted(a)} as {b}' for a, b in short)}.")
    skills = tuple({skill: None for draft in drafts for skill in draft.taken_as_skills})
    remarks += doubts(game, skills[:100], sheets)
    if side != "heroes" and (sideless := [d.name for d in drafts if "side" not in d.written]):
        remarks.append(f"Taken as {side}: {listed(sideless)}. For a hero, add “Side: heroes”.")
    return Roster(sheets, skills, tuple(remarks), is_text=True)


class _Fault(NamedTuple):
    number: int
    text: str
    cause: str = ""


class _Draft:
    """One character, on its way to a sheet."""

    def __init__(self, labels: Labels, library: Library, block: Block) -> None:
        self.labels, self.game, self.library = labels, labels.traits.game, library
        self.number = block.line.number
        self.written: dict[str, Any] = {}
        # Where each field came from, and each row or named value of one.
        self.sources: dict[str, _Fault] = {}
        self.rows: dict[str, list[_Fault]] = {}
        self.faults: list[_Fault] = []
        self.short: list[tuple[str, str]] = []
        self.taken_as_skills: list[str] = []
        self.taken_as_gifts: list[str] = []
        self.traits = {
            fold(name) for name in self.game.ruleset.attributes + self.game.ruleset.skills
        }
        self.given: set[str] = set()
        self.prose: dict[str, list[str]] = {}
        self._take_name(block)
        self.worked_out = set(map(fold, labels.sheet(name="?").listed_traits())) - self.traits
        # A gift can name a skill, and an effect names its hex.
        runs = runs_in(labels, block)
        runs.sort(
            key=lambda run: (run.column == HEX_EFFECTS, run.column not in (None, *TRAIT_LISTS))
        )
        for run in runs:
            try:
                self._take(run)
            except ValueError as error:
                self.faults.append(_Fault(run.line.number, self._with_label(run), str(error)))
        self.written |= {field: "\n".join(lines) for field, lines in self.prose.items()}
        self.reactions = add_reactions(self.game, self.written)

    def _take_name(self, block: Block) -> None:
        text, verbatim = block.name[1:] if block.name else ("", None)
        if verbatim is None and (bracket := re.fullmatch(r"(.+) \((\w+)\)", text[:200])):
            with suppress(ValueError):
                self.written["side"], text = side_named(self.game, bracket[2]), bracket[1]
        self.name = self.written["name"] = text if verbatim is None else verbatim

    @staticmethod
    def _with_label(run: Run) -> str:
        return f"{run.column.title}: {run.name}{run.text}" if run.column else run.text

    def _take(self, run: Run) -> None:
        """Raises ValueError."""
        column, labels = run.column, self.labels
        if column and run.name:
            self._take_quoted(column, run)
        elif column and labels.is_prose(column):
            text = run.text if run.verbatim is None else run.verbatim
            self.prose.setdefault(column.field, []).append(text)
        elif column and (run.verbatim is not None or not labels.is_list(column)):
            self._take_value(column, run)
        elif not run.text or NOTHING.fullmatch(run.text.removesuffix(".")):
            return
        elif column is None or column in TRAIT_LISTS:
            self._take_traits(run)
        elif column == HEX_EFFECTS:
            enter_powers(self.game, self.written, Column("skills", "Hex effects"), run.text, {})
        elif column == _REACTIONS and (reactions := labels.sheet.reactions_in(run.text)):
            self._take_named(column, run, reactions)
        elif get_origin(labels.kind(column)) is dict:
            self._take_named(column, run, read_cell(labels.kind(column), run.text.rstrip(".")))
        elif run.is_mixed:
            self._take_gifts_and_faults(column, run)
        else:
            self._take_rows(column, run)

    def _take_quoted(self, column: Column, run: Run) -> None:
        """The rest is read after a plain name, which then gives way to the real one."""
        plain = replace(run, text=_PLAIN_NAME + run.text, name="")
        if column in TRAIT_LISTS:
            known = self.labels.traits.known(run.name)
            trait = self.labels.traits.read(plain.text)._replace(
                column=known or Column("skills", run.name), is_known=bool(known)
            )
            self._take_trait(run, run.name + run.text, trait)
        elif column in (POWERS, HEX_EFFECTS) or get_origin(self.labels.kind(column)) is dict:
            self._take(replace(plain, text=run.name + run.text))
        elif column.field in self.sources:
            raise ValueError(f"{self.name} has {column.title} already.")
        else:
            row = read_entry(self.labels, column, plain.text, self.traits)
            row = row | {"name": run.name} if isinstance(row, dict) else run.name + run.text
            self.written.setdefault(column.field, []).append(row)
            source = _Fault(run.line.number, self._with_label(run))
            self.rows.setdefault(column.field, []).append(source)

    def _take_gifts_and_faults(self, gifts: Column, run: Run) -> None:
        for entry in entries_in(self.labels, gifts, run):
            field, text = sorted_out(entry)
            self._take_rows(
                Column(field) if field else gifts, replace(run, text=text, is_bullet=True)
            )
            if not field:
                self.taken_as_gifts.append(text)

    def _take_value(self, column: Column, run: Run) -> None:
        text, field = run.text.removesuffix("."), column.field
        if field in self.written:
            raise ValueError(f"{self.name} has {column.title} already.")
        if run.verbatim is not None:
            self.written[field] = run.verbatim
        elif field == "side":
            self.written[field] = side_named(self.game, text)
        elif field in LOOK_COLUMNS:
            if not (look := look_in(self.game, Column("skills", field), text)):
                raise ValueError("")
            self.written |= look
        elif not NOTHING.fullmatch(text):
            self.written[field] = read_cell(self.labels.kind(column), text)
        self.sources[field] = _Fault(run.line.number, self._with_label(run))

    def _take_traits(self, run: Run) -> None:
        number = run.line.number
        if reactions := self.labels.sheet.reactions_in(run.text):
            self._take_named(_REACTIONS, run, reactions)
            return
        found = self.labels.traits.listed(run.text)
        if not self._is_listing(run, found):
            cause = found[0][1] if len(found) == 1 and isinstance(found[0][1], str) else ""
            self.faults.append(_Fault(number, run.text, cause))
            return
        for entry, trait in found:
            if isinstance(trait, str):
                if reactions := self.labels.sheet.reactions_in(entry):
                    self._take_named(_REACTIONS, run, reactions)
                else:
                    self.faults.append(_Fault(number, entry, trait))
            else:
                self._take_trait(run, entry, trait)

    def _is_listing(self, run: Run, found: list[tuple[str, Trait | str]]) -> bool:
        """Under no label, "Smells good", "Good with cats" and "Age: 3" are no skills."""
        traits = [(entry, one) for entry, one in found if isinstance(one, Trait)]
        if run.column or any(one.is_known for _, one in traits):
            return bool(traits)
        return len(found) == len(traits) > 0 and all(
            entry.find(one.level) > 0 or entry.lower().endswith(f": {one.level.lower()}")
            for entry, one in traits
        )

    def _take_trait(self, run: Run, entry: str, trait: Trait) -> None:
        (field, name), source = trait.column, _Fault(run.line.number, entry)
        levels = self.written.setdefault(field, {})
        if fold(name) in self.worked_out:
            self.faults.append(source._replace(cause=f"the table works {name} out by itself."))
        elif fold(name) in self.given or not isinstance(levels, dict):
            self.faults.append(source._replace(cause=f"{self.name} has {name} already."))
        elif field == "attributes" and (cause := self._refusal_of({field: {name: trait.level}})):
            self.faults.append(source._replace(cause=cause))
        else:
            levels[name] = trait.level
            self.given.add(fold(name))
            self.traits.add(fold(name))
            self.short += trait.short
            if not trait.is_known and run.column != Column("skills"):
                self.taken_as_skills.append(name)
            if trait.rest:
                self.faults.append(source._replace(text=f"{name} {trait.rest}"))

    def _refusal_of(self, fields: dict[str, Any]) -> str:
        try:
            read(self.labels.sheet, {"name": "?"} | fields)
        except Malformed as refusal:
            return refusal.reason
        return ""

    def _take_named(self, column: Column, run: Run, values: Any) -> None:
        before = self.written.get(column.field, {})
        if not isinstance(values, dict) or not isinstance(before, dict):
            raise ValueError("")
        if twice := [name for name in values if before.get(name, values[name]) != values[name]]:
            raise ValueError(f"{self.name} has {twice[0]} already.")
        if cause := self._refusal_of({column.field: values}):
            raise ValueError(cause)
        self.written[column.field] = before | values

    def _take_rows(self, column: Column, run: Run) -> None:
        rows = self.written.setdefault(column.field, [])
        sources = self.rows.setdefault(column.field, [])
        if column.field in self.sources:
            raise ValueError(f"{self.name} has {column.title} already.")
        for entry in entries_in(self.labels, column, run):
            source = _Fault(run.line.number, f"{column.title}: {entry}")
            try:
                if column == POWERS:
                    found = read_powers(entry, self.library)
                else:
                    found = [read_entry(self.labels, column, entry, self.traits)]
            except ValueError as error:
                self.faults.append(source._replace(cause=str(error)))
            else:
                rows += found
                sources += [source] * len(found)

    def sheet(self, side: str) -> Sheet:
        """Without the values and rows that the game refuses, as long as those are few."""
        place = f"Line {self.number} ({quoted(self.name)[1:-1]})"
        for _ in range(_MOST_FAULTS):
            self.faults.sort(key=lambda fault: fault.number)
            notes = [self.written.get(NOTES.field, ""), *(fault.text for fault in self.faults)]
            written = {"side": side} | self.written
            if any(notes):
                written[NOTES.field] = "\n".join(notes)
            try:
                return read(self.labels.sheet, written)
            except Malformed as refusal:
                reason = refusal.reason
                if not self._set_aside(refusal):
                    break
        raise Malformed(f"{place}: {reason}")

    def _set_aside(self, refusal: Malformed) -> bool:
        field, _, within = (refusal.field or "").partition(".")
        row, cause = (
            within.partition(".")[0],
            re.sub(r"^.{0,30}? \(row \d+\)[,:]? ?", "", refusal.reason),
        )
        if row.isdigit() and field in self.rows and field not in self.sources:
            del self.written[field][int(row)]
            self.faults.append(self.rows[field].pop(int(row))._replace(cause=cause))
        elif field in self.sources and field in self.written:
            del self.written[field]
            self.faults.append(self.sources[field]._replace(cause=refusal.reason))
        else:
            return False
        return True

    def remarks(self, sheet: Sheet) -> Iterator[str]:
        kept = f"so it is kept in the notes of {sheet.name}"
        for number, text, cause in self.faults[:_MOST_FAULTS]:
            why = f" {cause[0].upper()}{cause[1:]}" if cause else ""
            yield f"Line {number}: {quoted(text)} was not understood, {kept}.{why}"
        if more := self.faults[_MOST_FAULTS:]:
            yield f"From line {more[0].number} on, {len(more)} more went into those notes."
        if gifts := listed(map(quoted, self.taken_as_gifts[:_MOST_FAULTS])):
            yield f"Taken as gifts of {sheet.name}: {gifts}. For a fault, add “(fault)”."
        yield from self.reactions
        for sentence in sheet.misspellings(self.game.ruleset.skills):
            yield f"{sheet.name}: {sentence}"
