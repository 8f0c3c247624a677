"""Reading a length as people type it: "6", "18 ft", "1,5 m", "5' 6\"" or "2½ yards"."""

import re
import unicodedata

from combat.rules.refusal import Malformed
from combat.rules.words import quoted

_METRES_IN = {
    name: metres
    for names, metres in (
        ('" in ins inch inches', 0.0254),
        ("' f ft foot feet", 0.3048),
        ("y yd yds yard yards", 0.9144),
        ("mi mile miles", 1609.344),
        ("mm millimetre millimetres millimeter millimeters", 0.001),
        ("cm centimetre centimetres centimeter centimeters", 0.01),
        ("m metre metres meter meters", 1.0),
        ("km kilometre kilometres kilometer kilometers", 1000.0),
    )
    for name in names.split()
}
_MARKS = str.maketrans("’‘′´”“″⁄", "''''\"\"\"/")
_PART = re.compile(
    r"""(?: (?:(?P<whole>\d+)[ -]+)? (?P<over>\d+)/(?P<under>[1-9]\d*)
          | (?P<decimal>\d*[.,]\d+|\d+\.?) )
        [ -]* (?P<unit>[a-z]+|['"])? [., ]*""",
    re.VERBOSE | re.ASCII,
)


def _plain(typed: str) -> str:
    """Lower case, with plain marks, and "2½" as "2 1/2"."""
    spaced = re.sub(r"(?=[¼-¾⅐-⅞])", " ", typed.translate(_MARKS))
    text = unicodedata.normalize("NFKC", spaced).translate(_MARKS).casefold()
    return " ".join(text.replace("''", '"').split())


def _number(part: re.Match[str], field: str) -> float:
    if not (decimal := part["decimal"]):
        return int(part["whole"] or 0) + int(part["over"]) / int(part["under"])
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", decimal):
        whole, point = decimal.replace(",", ""), float(decimal.replace(",", "."))
        raise Malformed(f"Is {quoted(decimal)} {whole} or {point:g}? Type one of those.", field)
    return float(decimal.replace(",", "."))


def read_length(typed: str, units: str, field: str) -> float:
    """In `units`, the game's own, which a bare number is taken to be in."""
    text = _plain(typed)
    parts = list(_PART.finditer(text))
    names = [part["unit"] or "" for part in parts]
    if names == ["'", ""]:  # 5'6
        names = ["'", '"']
    how = f"Type a number of {units}, or one with its unit, such as 18 ft or 2 m."
    if not text:
        raise Malformed(f"How long is it? {how}", field)
    if "".join(part[0] for part in parts) != text or "x" in names:
        raise Malformed(f"{quoted(typed)} is not a length. {how}", field)
    if len(parts) > 1 and not (all(names) and len(set(names)) == len(names)):
        raise Malformed(f"{quoted(typed)} has more than one number. Which is the length?", field)
    length = 0.0
    for part, name in zip(parts, names, strict=True):
        if name in {"", units, units.removesuffix("s")}:
            length += _number(part, field)
        elif name in _METRES_IN and units in _METRES_IN:
            length += _number(part, field) * _METRES_IN[name] / _METRES_IN[units]
        else:
            raise Malformed(f"How long is that in {units}? {quoted(name)} is not a unit.", field)
    if (length := round(length, 9)) == 0:
        raise Malformed("A length has to be more than nothing.", field)
    return length
