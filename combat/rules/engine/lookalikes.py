"""Text that differs in ways that nobody can see."""

import re
import unicodedata

from combat.rules.engine.fields import fold

# Unicode's default ignorable code points, and the few others that are drawn as a blank.
_INVISIBLE = re.compile(
    r"[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    r"\u2060-\u206f\u2800\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffc\U0001bca0-\U0001bca3"
    r"\U0001d159\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
# Cyrillic and Greek letters that are drawn exactly as Latin ones.
_AS_LATIN = str.maketrans(
    "АВЕКМНОРСТХЅІЈаеорсухѕіјΑΒΕΖΗΙΚΜΝΟΡΤΥΧο",
    "ABEKMHOPCTXSIJaeopcyxsijABEZHIKMNOPTYXo",
)


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def is_invisible(name: str) -> bool:
    """Spaces, and accents with no letter to sit on, show nothing either."""
    return all(unicodedata.category(char)[0] in "MZ" for char in visible(name))


def look_alike(name: str, other: str) -> bool:
    name, other = visible(name), visible(other)
    as_latin = fold(name.translate(_AS_LATIN)) == fold(other.translate(_AS_LATIN))
    return as_latin or fold(name) == fold(other)
