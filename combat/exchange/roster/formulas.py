"""Keeping a spreadsheet from running a cell: an apostrophe goes before what could start a formula.

That is also so after a semicolon or a line break, where a spreadsheet set to another country's
CSV would begin a new cell.
"""

import re

_START = r"(?:^|(?<=[;\t\r\n]))"
_FORMULA = r"""(?=['" ]{0,40}[=+\-@＝＋－＠]|['" ]{41})"""


def defused(text: str) -> str:
    return re.sub(_START + _FORMULA, "'", text)


def restored(cell: str) -> str:
    return re.sub(f"{_START}'{_FORMULA}", "", cell)
