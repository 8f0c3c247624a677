"""The reactions that a gift or a fault states in words, such as "Fire immunity"."""

import re

from combat.rules.engine.fields import LONGEST_SENTENCE
from combat.rules.toys.attacks.reactions import (
    IMMUNE,
    NORMAL,
    RESISTANT,
    SPELLINGS,
    VULNERABLE,
    damage_type,
)

_WORDS = {
    NORMAL: r"not immune|no immunity",
    IMMUNE: r"immun(?:e|ity|ities)|invulnerab(?:le|ility)|impervious|proof",
    RESISTANT: r"resist(?:s|ant|ances?)?",
    VULNERABLE: r"vulnerab(?:le|ility|ilities)|weak(?:ness|nesses)?",
}
_WORD = "|".join(_WORDS.values())
_TYPE = "|".join(SPELLINGS)
_AND = r"(?:,? and |,? or | ?[,/&] ?)"
_TYPES = rf"(?:{_TYPE})(?:{_AND}(?:{_TYPE})(?![ -]?(?:{_WORD})))*(?: damage| attacks)?"
_PHRASE = (
    rf"(?:(?:{_WORD})(?: to| against| vs)?(?: ?[:(–—-])? ?{_TYPES}"
    rf"|(?:{_TYPE})(?:{_AND}(?:{_TYPE}))*(?: damage)?[ -]?(?:{_WORD}))\b"
)
# A phrase counts only as a clause by itself: "Hates anyone immune to fire" states nothing.
_STATED = re.compile(
    rf"(?:^|(?<=[,;:.(–—-])|(?<= and )|(?<= but )) ?(?:is )?({_PHRASE})"
    r"(?= ?(?:$|[,;:.()\[–—]|- |and |but ))"
)
_HEDGE = re.compile(
    r"\b(?:not|no|never|if|when|while|unless|until|except|only|once|sometimes|others?|allies)\b"
)


def stated_reactions(words: str) -> dict[str, str]:
    """By damage type. None at all if the words set a condition on them."""
    text = " ".join(words.lower().split()) if len(words) <= LONGEST_SENTENCE else ""
    if _HEDGE.search(_STATED.sub("", text)):
        return {}
    return {
        damage_type(kind): next(to for to, word in _WORDS.items() if re.search(word, phrase))
        for phrase in _STATED.findall(text)
        for kind in re.findall(_TYPE, phrase)
    }
