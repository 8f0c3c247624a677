"""A command as it arrives: JSON, with the key and version that ride along with it."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field
from pydantic_core import from_json

from combat.rules.engine.fields import Input, read
from combat.rules.refusal import Malformed
from combat.table.library.stock import Stock

LARGEST_COMMAND = 100_000
LARGEST_ADD_WALLS = 1_000_000  # room for all that a scene holds
LARGEST_WRITE = 250_000  # and for a whole page of the journal, however its letters are escaped


class Stamp(Input):
    key: Annotated[str, Field(max_length=100, pattern=r"^[ -~]*$", coerce_numbers_to_str=True)] = ""
    version: Annotated[int, Field(ge=0)] | None = None


@dataclass(frozen=True)
class Envelope:
    command: dict[str, Any]
    key: str = ""
    version: int | None = None
    is_automatic: bool = False  # made by the server for that very version, and logged as no seat's
    stock: Stock | None = None  # from a ruleset file, to be shelved in the same step


def _too_long(largest: int) -> Malformed:
    return Malformed(f"That is too long: the most is {largest // 1000} kB.")


def _names(raw: str | bytes, do: str) -> bool:
    return f'"{do}"'.encode() in raw if isinstance(raw, bytes) else f'"{do}"' in raw


def read_json(raw: str | bytes) -> dict[str, Any]:
    names_walls = _names(raw, "add_walls")
    if names_walls and len(raw) > LARGEST_ADD_WALLS:
        raise Malformed(
            f"That is too long: the most is {LARGEST_ADD_WALLS // 1000:,} kB. "
            "Send the walls in several commands, 1,000 at a time."
        )
    largest = LARGEST_WRITE if _names(raw, "write") else LARGEST_COMMAND
    if len(raw) > largest and not names_walls:
        raise _too_long(largest)
    try:
        data = from_json(raw, allow_inf_nan=False)
    except (ValueError, TypeError) as error:
        raise Malformed(f"That is not JSON: {error}.") from None
    if not isinstance(data, dict):
        raise Malformed("Send one JSON object, with named fields.")
    if len(raw) > LARGEST_COMMAND and data.get("do") not in ("add_walls", "write"):
        raise _too_long(LARGEST_COMMAND)
    return data


def open_envelope(data: dict[str, Any]) -> Envelope:
    command = dict(data)
    if "dice" in command or "cards" in command:
        raise Malformed("Scripted dice and cards are for scenario files. This table rolls its own.")
    stamped = {name: command.pop(name) for name in ("key", "version") if name in command}
    stamp = read(Stamp, {name: value for name, value in stamped.items() if value is not None})
    return Envelope(command, stamp.key, stamp.version)
