"""What a Universal VTT file says. Keys that we do not use are ignored."""

import binascii
import re
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from io import BytesIO
from itertools import chain
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, TypeAdapter

from combat.exchange.places import Fault, reading
from combat.exchange.text import MB
from combat.exchange.universal_vtt.long_json import CHUNK, LongJson, text_chunks
from combat.rules.engine.scene import Point
from combat.rules.refusal import Malformed

WHAT = "a Universal VTT file"
MOST_MEGABYTES = 150
LARGEST_FILE = MOST_MEGABYTES * 1024 * 1024
TOO_LARGE = f"That is too large: {WHAT} can be at most {MOST_MEGABYTES} MB."
MOST_POINTS = 200_000  # a cropped map keeps all of its parent's

_DATA_URL = re.compile(rb"\s*data:[^,]{0,200},")
# Base64 has no dot, colon or backslash, and of pictures only a JPEG's starts with a slash.
_PATH = re.compile(rb"\s*(.*\.\w{2,5}|.*\\.*|\w+://.*|(?!/9j/)[/~.].*)\s*")
_LONGEST_PATH = 4096
_URL_SAFE = bytes.maketrans(b"-_", b"+/")

Read = Callable[[int], bytes]


def _not_a_switch(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("it should be a number")
    return value


_Number = Annotated[float, Field(ge=-1e6, le=1e6), BeforeValidator(_not_a_switch)]


class _Place(BaseModel):
    x: _Number
    y: _Number


class _Size(BaseModel):
    x: Annotated[_Number, Field(gt=0)]
    y: Annotated[_Number, Field(gt=0)]


class _Resolution(BaseModel):
    map_origin: _Place = _Place(x=0, y=0)
    map_size: _Size


class _Portal(BaseModel):
    bounds: Annotated[list[_Place], Field(min_length=2, fail_fast=True)]
    closed: bool = True


_LIST: TypeAdapter[list[Any]] = TypeAdapter(list[Any])
_LINE: TypeAdapter[list[_Place]] = TypeAdapter(Annotated[list[_Place], Field(fail_fast=True)])


@dataclass(frozen=True)
class Portal:
    start: Point
    end: Point
    is_closed: bool


@dataclass(frozen=True, kw_only=True)
class MapFile:
    """Places are in squares, from the picture's top left."""

    width: float
    height: float
    lines: list[list[Point]]
    portals: list[Portal]
    lights: list[Point]
    picture: bytes  # empty if the file has none, or only names one


def _without_nulls(fields: dict[str, Any]) -> dict[str, Any]:
    """Being Python, it also lets other threads run in the middle of a long parse."""
    return {name: value for name, value in fields.items() if value is not None}


class _Document:
    def __init__(self, data: Any) -> None:
        if not isinstance(data, dict) or "resolution" not in data:
            raise Malformed(f"That is not {WHAT}: it has no “resolution”.", "file")
        with reading("resolution"):
            self.resolution = _Resolution.model_validate(data["resolution"])
        self._data, self._points = data, 0

    def _from_origin(self, place: _Place) -> Point:
        origin = self.resolution.map_origin
        return place.x - origin.x, place.y - origin.y

    def _each(self, key: str) -> Iterator[tuple[int, Any]]:
        with reading(key):
            items = _LIST.validate_python(self._data.get(key, []))
        for number, item in enumerate(items):
            self._points += max(1, len(item)) if isinstance(item, list) else 2
            if self._points > MOST_POINTS:
                raise Fault((), f"the walls and doors have over {MOST_POINTS:,} points")
            yield number, item

    def lines(self, key: str) -> Iterator[list[Point]]:
        for number, line in self._each(key):
            with reading(key, number):
                places = _LINE.validate_python(line)
            yield [self._from_origin(place) for place in places]

    def portals(self) -> Iterator[Portal]:
        for number, item in self._each("portals"):
            with reading("portals", number):
                portal = _Portal.model_validate(item)
            start, end = portal.bounds[0], portal.bounds[-1]
            yield Portal(self._from_origin(start), self._from_origin(end), portal.closed)

    def lights(self) -> Iterator[Point]:
        """They only hint at where the rooms are, so one that cannot be read is passed over."""
        lights = self._data.get("lights")
        for light in lights[:1000] if isinstance(lights, list) else ():
            try:
                yield self._from_origin(_Place.model_validate(light["position"]))
            except (ValueError, TypeError, KeyError):
                continue


def _picture(pieces: Iterator[bytes]) -> bytes:
    """From Base64, however it is wrapped. A path is never opened."""
    first = next(pieces, b"")
    if prefix := _DATA_URL.match(first):
        first = first[prefix.end() :]
    elif len(first) <= _LONGEST_PATH and _PATH.fullmatch(first.strip()):
        return b""
    decoded, left = BytesIO(), b""
    try:
        for piece in chain([first], pieces):
            letters = left + piece.translate(_URL_SAFE, b" \t\r\n=")
            whole = len(letters) - len(letters) % 4
            decoded.write(binascii.a2b_base64(letters[:whole], strict_mode=True))
            left = letters[whole:]
        decoded.write(binascii.a2b_base64(left + b"=" * (-len(left) % 4), strict_mode=True))
    except binascii.Error:
        raise Fault(("image",), "it is not a picture in Base64, or is cut short") from None
    return decoded.getvalue()


def _chunks(read: Read) -> Iterator[bytes]:
    total = 0
    while chunk := read(CHUNK):
        if (total := total + len(chunk)) > LARGEST_FILE:
            raise Malformed(TOO_LARGE, "file")
        yield chunk


def read_map(read: Read) -> MapFile:
    with tempfile.SpooledTemporaryFile(MB) as spool:
        file = LongJson(text_chunks(_chunks(read)), spool)
        data = file.parse(_without_nulls)
        document, image = _Document(data), data.get("image", "")
        if not isinstance(image, str):
            raise Fault(("image",), "it should be a picture in Base64")
        return MapFile(
            width=document.resolution.map_size.x,
            height=document.resolution.map_size.y,
            lines=[*document.lines("line_of_sight"), *document.lines("objects_line_of_sight")],
            portals=list(document.portals()),
            lights=list(document.lights()),
            picture=_picture(file.pieces(image)),
        )
