"""How a character looks: the code of a drawn face, and the size of a token.

A code is a kind and some digits, such as `bear-102`. Each digit picks one feature of that kind's
drawing. Nothing here changes a rule.
"""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib import resources

from combat.rules.engine.fields import fold
from combat.rules.words import listed, quoted

FEATURES = 10  # the most digits in a code
SHADOW = "shadow"  # all that players see of a mysterious foe
USUAL_SIZE = "medium"
SIZES = {"tiny": 0.5, "small": 0.75, USUAL_SIZE: 1.0, "large": 1.5, "huge": 2.5}  # in tokens
_CODE = re.compile(rf"([a-z]+)(?:-([0-9]{{1,{FEATURES}}}))?")


def varied(kind: str, seed: str) -> str:
    """A face of this kind. The same seed always gives the same one."""
    number = int.from_bytes(hashlib.sha256(seed.encode()).digest())
    return f"{kind}-{number % 10**FEATURES:0{FEATURES}}"


def kind_of(code: str) -> str:
    return code.partition("-")[0]


def read_size(written: str) -> str:
    if fold(written) not in SIZES:
        raise ValueError(f"{quoted(written)} is not one of {listed(SIZES)}.")
    return fold(written)


@dataclass(frozen=True, kw_only=True, eq=False)
class FaceSet:
    """A game's drawn faces. Saved sheets name its kinds, so none is ever taken away."""

    key: str  # its drawings are `templates/faces/<key>/<kind>.svg`
    kinds: Mapping[str, str]  # each with the other words that suggest it in a name
    usual: tuple[str, ...]  # the kinds for a name that suggests none
    ready_made_in: str = ""  # the package that holds the game's ready_made.json

    def read(self, written: str) -> str:
        code = _CODE.fullmatch(written.lower())
        if not code or code[1] not in self.kinds:
            raise ValueError(f"{quoted(written)} is not a face. Try {listed(self.kinds)}.")
        return code[0]

    def face_for(self, name: str) -> str:
        """The face of a sheet that names none: the ready-made's of that name, or a fitting one."""
        if shipped := self._shipped.get(fold(name), {}).get("face"):
            return shipped
        words = re.findall(r"[^\W\d_]+", name.casefold())
        singulars = (one for word in reversed(words) for one in (word, word.removesuffix("s")))
        suggested = (self._kind_by_word[word] for word in singulars if word in self._kind_by_word)
        usual = self.usual[sum(fold(name).encode()) % len(self.usual)]
        return varied(next(suggested, usual), fold(name))

    def size_for(self, name: str) -> str:
        return self._shipped.get(fold(name), {}).get("size", USUAL_SIZE)

    @cached_property
    def _kind_by_word(self) -> dict[str, str]:
        return {word: kind for kind, words in self.kinds.items() for word in (kind, *words.split())}

    @cached_property
    def _shipped(self) -> dict[str, dict[str, str]]:
        if not self.ready_made_in:
            return {}
        file = resources.files(self.ready_made_in) / "ready_made.json"
        return {fold(sheet["name"]): sheet for sheet in json.loads(file.read_text("utf-8"))}


PLAIN_FACES = FaceSet(key="plain", kinds={"person": "", "creature": "monster"}, usual=("person",))
