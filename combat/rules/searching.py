"""How typed words are compared in a search."""

import unicodedata

LONGEST_QUERY = 200
# Unicode does not take these letters apart into a plain one and a mark.
_PLAIN = str.maketrans(
    {"’": "'", "−": "-", "ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"}
)


def simplified(text: str) -> str:
    """Without case, accents or curly apostrophes."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    if letters.isascii():
        return letters
    marks = dict.fromkeys(ord(letter) for letter in set(letters) if unicodedata.combining(letter))
    return letters.translate(marks).translate(_PLAIN)


def words_sought(query: str) -> list[str]:
    return simplified(query[:LONGEST_QUERY].replace("\x00", " ")).split()
