"""Saving a scene's name and notes from a form that may have been open for a while."""

from dataclasses import replace
from hashlib import sha256
from typing import Literal

from combat.rules.engine.command import Command
from combat.rules.engine.fields import Input, Name, Notes, read
from combat.rules.engine.play import AnyPlay
from combat.rules.refusal import Refusal
from combat.rules.scenes.settings import save, scene_of
from combat.rules.words import quoted


class Words(Input):
    name: Name | None = None
    notes: Notes | None = None


class Baseline(Input):
    """As they were saved when the form was drawn."""

    name: str | None = None
    notes: str | None = None


def _not_in(text: str, other: str) -> list[str]:
    known = set(other.splitlines())
    return [line for line in text.splitlines() if line not in known]


class DescribeScene(Command):
    """Notes that were saved elsewhere meanwhile are not written over until the GM has chosen."""

    do = "describe_scene"
    plays = "anywhere"

    words: Words
    baseline: Baseline = Baseline()
    settled: dict[str, Literal["mine", "both"]] = {}

    def run(self, play: AnyPlay) -> None:
        scene = scene_of(play)
        notes = self._notes(scene.notes)
        save(play, replace(scene, name=self.words.name or scene.name, notes=notes))

    def _notes(self, saved: str) -> str:
        mine, before = self.words.notes, self.baseline.notes
        if mine is None:
            return saved
        if before is None or saved in {before, mine}:
            return mine
        token = sha256(saved.encode()).hexdigest()[:12]  # a choice holds for these notes only
        if token not in self.settled:
            added = " ".join(_not_in(saved, before)).strip()
            change = f"They now have {quoted(added)}." if added else "Some lines were taken out."
            raise Refusal(f"These notes were changed in another tab. {change}", f"clash.{token}")
        if self.settled[token] == "mine":
            return mine
        both = "\n".join([saved, *_not_in(mine, f"{saved}\n{before}")])
        return read(Words, {"notes": both}, "words").notes or ""
