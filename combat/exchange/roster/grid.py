"""A spreadsheet file as rows of text. A file can have several readings, and the caller picks."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from combat.exchange.roster.encodings import decoded
from combat.exchange.text import MB, TooLarge, legacy_text, unicode_text
from combat.rules.refusal import Malformed, Refusal

LARGEST_FILE = 2 * MB
LARGEST_UNPACKED = 10 * MB
MOST_CELLS = 500_000  # with the empty ones
MOST_ROWS = 2000
_XLSX, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DELIMITERS = "\t,;|"
# With the colour codes that come along when cells are copied from a terminal.
INVISIBLE = re.compile(r"[\ufeff\u200b\u200e\u200f\u2060\x1a]|\x1b\[[0-9;]{0,20}m")
_SAVE_AS = "Save it as CSV or xlsx, or paste its cells."


class Row(NamedTuple):
    number: int  # as the spreadsheet shows it
    cells: tuple[str, ...]  # up to the last that holds anything


@dataclass(frozen=True)
class Grid:
    rows: tuple[Row, ...]  # without the empty ones
    tab: str = ""
    remark: str = ""
    fault: str = ""  # why the rows stop short, which matters only if this reading is picked
    turned_from: tuple[int, ...] = ()  # of a sideways sheet: the row that each column was

    def row_name(self, number: int) -> str:
        """What the spreadsheet calls one of these rows."""
        return f"column {column_letter(number - 1)}" if self.turned_from else f"row {number}"

    def column_name(self, index: int) -> str:
        if self.turned_from:
            return f"row {self.turned_from[index]}"
        return f"column {column_letter(index)}"

    def place(self, number: int, index: int | None = None) -> str:
        """A row or a cell, to begin a sentence."""
        row = self.row_name(number)
        row = row[0].upper() + row[1:]
        return row if index is None else f"{row}, {self.column_name(index)}"


def is_legacy_text(raw: bytes) -> bool:
    """Whether it is text that is not Unicode, so that its encoding can only be named or guessed."""
    if len(raw) > LARGEST_FILE or raw.startswith((_XLSX, _XLS)):
        return False
    try:
        unicode_text(raw)
    except UnicodeDecodeError:
        return True
    return False


def readings(raw: bytes, encoding: str = "") -> list[Grid]:
    """One for each tab of a workbook, or for each character that might part a text's cells."""
    if len(raw) > LARGEST_FILE:
        raise TooLarge("a spreadsheet", LARGEST_FILE)
    if is_workbook(raw):
        return _workbook(raw)
    text, remark = text_of(raw, encoding)
    return [_delimited(text, delimiter, remark) for delimiter in _DELIMITERS]


def is_workbook(raw: bytes) -> bool:
    return raw.startswith(_XLSX)


def text_of(raw: bytes, encoding: str) -> tuple[str, str]:
    """With a remark, if its encoding had to be guessed."""
    if raw.startswith(_XLS):
        raise Malformed(f"That is an old .xls file, or one with a password. {_SAVE_AS}")
    if not is_legacy_text(raw):
        text, remark = unicode_text(raw), ""
    elif encoding:
        text, remark = decoded(raw, encoding), ""
    else:
        text = legacy_text(raw)
        remark = "The file is not UTF-8, and was read as Western European. Check the names."
    if (at := text.rstrip("\0").find("\0")) >= 0:
        line = text.count("\n", 0, at) + 1
        raise Malformed(f"That is not a spreadsheet: line {line} has a NUL character. {_SAVE_AS}")
    return text.rstrip("\0"), remark


def _filled(lines: Iterable[Iterable[str]]) -> Iterator[Row]:
    cells_read = rows_kept = 0
    for number, line in enumerate(lines, 1):
        cells = [INVISIBLE.sub("", cell).strip() for cell in line]
        cells_read += len(cells) or 1
        while cells and not cells[-1]:
            cells.pop()
        rows_kept += bool(cells)
        if cells_read > MOST_CELLS or rows_kept > MOST_ROWS:
            raise Malformed(f"Row {number}: the sheet is too large. Copy the cast to a new one.")
        if cells:
            yield Row(number, tuple(cells))


def _gather(lines: Iterable[Iterable[str]], tab: str = "", remark: str = "") -> Grid:
    rows: list[Row] = []
    fault = ""
    try:
        rows.extend(_filled(lines))
    except Refusal as refusal:
        fault = refusal.reason
    return Grid(tuple(rows), tab, remark, fault)


def _delimited(text: str, delimiter: str, remark: str) -> Grid:
    def lines() -> Iterator[list[str]]:
        # The reader takes a quote that is never closed to run to the end, so mark the end.
        source = [*io.StringIO(text.replace("\r\r\n", "\n"), newline=None), "\0"]
        source[-2:-1] = [line.removesuffix("\n") + "\n" for line in source[-2:-1]]
        number = 0
        try:
            for number, cells in enumerate(
                csv.reader(source, delimiter=delimiter, skipinitialspace=True), 1
            ):
                if cells == ["\0"]:
                    return
                if cells and cells[-1].endswith("\0"):
                    raise Malformed(f"Row {number}: a quotation mark is opened and never closed.")
                yield cells
        except csv.Error:
            reason = f"Row {number + 1}: a cell is too long. Is a quotation mark left open?"
            raise Malformed(reason) from None

    return _gather(lines(), remark=remark)


def column_letter(index: int) -> str:
    from openpyxl.utils import get_column_letter

    return get_column_letter(index + 1)


def _workbook(raw: bytes) -> list[Grid]:
    import openpyxl  # 6 MB, which most servers never need

    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
                raise TooLarge("a workbook, once unpacked,", LARGEST_UNPACKED)
        values, formulas = (
            openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=data_only)
            for data_only in (True, False)
        )
        return [
            _gather(_tab_lines(tab, formulas[tab.title]), tab.title)
            for tab in values.worksheets[:20]
            if tab.sheet_state == "visible"
        ]
    except Refusal:
        raise
    except Exception:  # noqa: BLE001 (a damaged workbook can raise nearly anything in openpyxl)
        raise Malformed(f"That file is damaged, or is not an xlsx workbook. {_SAVE_AS}") from None


def _tab_lines(values: Any, formulas: Any) -> Iterator[list[str]]:
    # Some programs state a size that leaves cells out.
    values.reset_dimensions()
    formulas.reset_dimensions()
    for number, (cells, sources) in enumerate(zip(values.rows, formulas.rows, strict=True), 1):
        for column, (cell, source) in enumerate(zip(cells, sources, strict=True), 1):
            # A formula that came out as empty text has the type "str".
            if source.data_type == "f" and cell.value is None and cell.data_type == "n":
                raise Malformed(
                    f"Row {number}, column {column_letter(column - 1)}: the formula has no saved "
                    "result. Open the file in a spreadsheet, and save it again."
                )
        yield [_as_text(cell.value) for cell in cells]


def _as_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value).replace("_x000D_", "")
