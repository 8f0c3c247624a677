"""A face's code, drawn as an SVG file."""

from collections.abc import Sequence
from typing import TypeVar

from combat.rules.engine.faces import SHADOW, kind_of
from combat.screens.fragment import Partial

Choice = TypeVar("Choice")


class FaceDrawing(Partial):
    template = "faces/frame.svg"
    face_set: str
    code: str

    @property
    def art(self) -> str:
        kind = kind_of(self.code)
        return "faces/shadow.svg" if kind == SHADOW else f"faces/{self.face_set}/{kind}.svg"

    def pick(self, place: int, choices: Sequence[Choice]) -> Choice:
        """What the code's digit in this place chooses. A digit that is left off is 0."""
        digit = self.code.partition("-")[2][place : place + 1]
        return choices[int(digit or 0) % len(choices)]
