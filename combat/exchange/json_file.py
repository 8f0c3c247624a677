"""What campaign and character files share: JSON that says what it is, and in which version."""

from typing import Any

from pydantic_core import from_json

from combat.exchange.places import Fault, walk
from combat.exchange.text import unicode_text
from combat.rules.refusal import Malformed

CAMPAIGN, CHARACTER = "phudge-campaign", "phudge-character"
VERSION = 1
_WHERE_IT_GOES = {
    CAMPAIGN: "That file is a whole campaign. Import it on the front page.",
    CHARACTER: "That file is one character. Import it from the menu of a table.",
}


def stamp(kind: str) -> dict[str, Any]:
    return {"format": kind, "version": VERSION}


def read_file(raw: bytes, kind: str) -> dict[str, Any]:
    """The fields of a file of this kind, without its stamp."""
    data = _parse(raw)
    found = data.pop("format", None) if isinstance(data, dict) else None
    if found != kind:
        foreign = f"That is not a {kind.removeprefix('phudge-')} file: “format” is not “{kind}”."
        raise Malformed(_WHERE_IT_GOES.get(str(found), foreign), "format")
    version = data.pop("version", None)
    if type(version) is not int or version < 1:
        raise Fault(("version",), f"it must be a whole number, such as {VERSION}")
    if version > VERSION:
        raise Malformed(
            f"That file is from a newer version of Phudge Table: it is in format {version}, and "
            f"this server reads up to {VERSION}. Update the server, then import it again.",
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
        data = from_json(text, allow_inf_nan=False)
    except ValueError as error:
        raise Malformed(f"That file is not JSON, or is cut short: {error}.", "file") from None
    # PostgreSQL cannot store this character.
    for place, value in walk(data) if r"\u0000" in text else ():
        if any(isinstance(part, str) and "\0" in part for part in (*place[-1:], value)):
            raise Fault(place, "it holds a NUL character")
    return data
