"""Reading JSON whose bulk is a few long strings, a megabyte at a time.

A streaming parser would still hold each string whole, several times over. Here a long string goes
to a temporary file, and a short stand-in takes its place in the document.
"""

import codecs
import json
import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import IO, Any

from combat.exchange.text import MB, TooLarge
from combat.rules.refusal import Malformed
from combat.rules.words import quoted

CHUNK = 1 << 20
LARGEST_REST = 8 * MB  # without the long strings and the indentation
_SHORT = 1000
_UP_TO_A_LONG_STRING = re.compile(rf'(?:[^"]++|"(?:[^"\\]|\\.){{0,{_SHORT}}}+")*+', re.DOTALL)
_WITHIN_A_STRING = re.compile(r'(?:[^"\\]++|\\u[0-9a-fA-F]{4}|\\["\\/bfnrt])*+')
_LONGEST_ESCAPE = len(r"\u0000")
_INDENT = re.compile(r"[ \t\r\n]{2,}")
_CUT_SHORT = "That file is not JSON, or is cut short"


def text_chunks(chunks: Iterator[bytes]) -> Iterator[str]:
    """UTF-8, -16 or -32, with or without a byte-order mark."""
    first = next(chunks, b"")
    try:
        yield from codecs.iterdecode(chain([first], chunks), json.detect_encoding(first))
    except UnicodeError:
        raise Malformed("That file is not JSON: it is not Unicode text.", "file") from None


class LongJson:
    def __init__(self, text: Iterator[str], spool: IO[bytes]) -> None:
        self._text, self._spool = text, spool
        self._ahead, self._at = "", 0
        self._spans: dict[str, tuple[int, int]] = {}  # in the spool, by stand-in

    def parse(self, object_hook: Callable[[dict[str, Any]], Any]) -> Any:
        rest = "".join(self._shortened())
        if not rest.strip():
            raise Malformed("That file is empty.", "file")
        try:
            return json.loads(rest, object_hook=object_hook, strict=False)
        except json.JSONDecodeError as error:
            near = rest[error.pos : error.pos + 20].strip()
            where = f"at {quoted(near)}" if near else "at its end"
            raise Malformed(f"{_CUT_SHORT}: it goes wrong {where}.", "file") from None
        except (ValueError, RecursionError):
            reason = "That file is nested too deeply, or has a number that is too long."
            raise Malformed(reason, "file") from None

    def pieces(self, string: str) -> Iterator[bytes]:
        """The whole of a string from the document, as UTF-8."""
        if string not in self._spans:
            yield string.encode(errors="replace")
            return
        start, end = self._spans[string]
        for at in range(start, end, CHUNK):
            self._spool.seek(at)
            yield self._spool.read(min(CHUNK, end - at))

    def _look_ahead(self, least: int) -> bool:
        """False if the file ends first."""
        while len(self._ahead) - self._at < least:
            if (more := next(self._text, None)) is None:
                return False
            self._ahead, self._at = self._ahead[self._at :] + more, 0
        return True

    def _take(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self._ahead, self._at)
        taken = found[0] if found else ""
        self._at += len(taken)
        return taken

    def _shortened(self) -> Iterator[str]:
        kept = 0
        while self._look_ahead(2 * _SHORT + 2) or self._at < len(self._ahead):
            piece = _INDENT.sub(" ", self._take(_UP_TO_A_LONG_STRING)) or self._set_aside()
            if (kept := kept + len(piece)) > LARGEST_REST:
                raise TooLarge("what is in that file beside its picture", LARGEST_REST)
            yield piece

    def _set_aside(self) -> str:
        """Spools the string that starts here, and returns its stand-in as JSON."""
        self._at += 1
        start = self._spool.tell()
        while self._look_ahead(_LONGEST_ESCAPE) or self._at < len(self._ahead):
            if piece := self._take(_WITHIN_A_STRING):
                self._spool.write(json.loads(f'"{piece}"', strict=False).encode(errors="replace"))
            elif self._ahead[self._at] == '"':
                self._at += 1
                stand_in = f"a long text ({len(self._spans) + 1})"
                self._spans[stand_in] = start, self._spool.tell()
                return json.dumps(stand_in)
            else:
                break
        raise Malformed(f"{_CUT_SHORT}: a text in it breaks off.", "file")
