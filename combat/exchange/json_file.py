"""What the table's own files share: JSON that says what it is, and in which version."""

import json
import re
from collections import Counter
from typing import Any, NoReturn

from combat.exchange.places import Fault, walk
from combat.exchange.text import unicode_text
from combat.rules.refusal import Malformed
from combat.rules.words import quoted

CAMPAIGN, CHARACTER, RULESET = "phudge-campaign", "phudge-character", "phudge-ruleset"
VERSIONS = {CAMPAIGN: 2, CHARACTER: 2, RULESET: 1}
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_MAYBE_UNSTORABLE = re.compile(r"\\u(0000|[dD][89a-fA-F])")
_WHERE_IT_GOES = {
    CAMPAIGN: "That file is a whole campaign. Import it on the front page.",
    CHARACTER: "That file is one character. Import it from the menu of a table.",
    RULESET: "That file is a ruleset. Import it on the front page, or from House rules.",
}


class OtherKind(Malformed):
    """The file is ours, but of another kind than was asked for."""

    def __init__(self, kind: str, raw: bytes) -> None:
        super().__init__(_WHERE_IT_GOES[kind], "format")
        self.kind, self.raw = kind, raw


def stamp(kind: str) -> dict[str, Any]:
    return {"format": kind, "version": VERSIONS[kind]}


def read_file(raw: bytes, kind: str) -> dict[str, Any]:
    """The fields of a file of this kind, without its stamp."""
    data = _parse(raw)
    found = data.pop("format", None) if isinstance(data, dict) else None
    if found != kind:
        if isinstance(found, str) and found in VERSIONS:
            raise OtherKind(found, raw)
        foreign = f"That is not a {kind.removeprefix('phudge-')} file: “format” is not “{kind}”."
        raise Malformed(foreign, "format")
    version, latest = data.pop("version", None), VERSIONS[kind]
    if type(version) is not int or version < 1:
        raise Fault(("version",), f"it must be a whole number, such as {latest}")
    if version > latest:
        raise Malformed(
            f"That file is from a newer version of Phudge Table: it is in format {version}, and "
            f"this server reads up to {latest}. Update the server, then import it again.",
            "version",
        )
    return dict(data)


def _parse(raw: bytes) -> Any:
    try:
        text = unicode_text(raw)
    except UnicodeDecodeError as error:
        reason = f"That file is not Unicode text, at byte {error.start}. Save it as UTF-8."
        raise Malformed(reason, "file") from None
    if not text.strip():
        raise Malformed("That file is empty.", "file")
    try:
        data = json.loads(text, object_pairs_hook=_fields, parse_constant=_refuse_constant)
    except (ValueError, RecursionError) as error:
        raise Malformed(f"That file is not JSON, or is cut short: {error}.", "file") from None
    for place, value in walk(data) if _MAYBE_UNSTORABLE.search(text) else ():
        if any(isinstance(part, str) and _UNSTORABLE.search(part) for part in (*place[-1:], value)):
            raise Fault(place, "it holds a NUL, or half of a character")
    return data


def _fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Being Python, it also lets other threads run in the middle of a long parse."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        ((twice, _),) = Counter(name for name, _ in pairs).most_common(1)
        raise Fault((), f"an object has the field {quoted(twice)} twice")
    return fields


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a number")
