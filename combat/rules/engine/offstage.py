"""The scenes that are not shown, each with its cast. They are read only when they are named."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from combat.rules.engine.scene import Scene

if TYPE_CHECKING:
    from combat.rules.engine.state import Combatant

_KEPT_LOADED = 3


@dataclass(frozen=True)
class Stage:
    scene: Scene
    cast: Mapping[str, "Combatant"]  # in order of joining


class Archive(Protocol):
    """Where they are saved."""

    def scene_ids(self) -> Sequence[str]:
        """Oldest first."""

    def stage(self, scene: str) -> Stage | None: ...

    def whereabouts(self, ids: Sequence[str]) -> Mapping[str, str]:
        """The scene of each of these combatants who waits in one."""


class Offstage:
    """What is in the archive, if any, as `changes` amend it. It is never altered."""

    def __init__(
        self,
        archive: Archive | None = None,
        changes: Mapping[str, Stage | None] | None = None,
        loaded: Mapping[str, Stage | None] | None = None,
    ) -> None:
        self._archive, self._loaded = archive, dict(loaded or {})
        self.changes = changes or {}  # None for a scene that is shown now, or deleted

    def get(self, scene: str) -> Stage | None:
        if scene in self.changes or self._archive is None:
            return self.changes.get(scene)
        loaded = self._loaded
        if scene not in loaded:
            recent = list(loaded.items())[1 - _KEPT_LOADED :]
            self._loaded = loaded = dict([*recent, (scene, self._archive.stage(scene))])
        return loaded[scene]

    def scene_ids(self) -> list[str]:
        saved = self._archive.scene_ids() if self._archive else ()
        every = dict.fromkeys((*saved, *self.changes))
        return [scene for scene in every if self.changes.get(scene, True)]

    def whereabouts(self, ids: Iterable[str]) -> dict[str, str]:
        asked = set(ids)
        saved = self._archive.whereabouts(sorted(asked)) if self._archive and asked else {}
        found = {who: scene for who, scene in saved.items() if scene not in self.changes}
        for scene, stage in self.changes.items():
            found |= dict.fromkeys(asked.intersection(stage.cast if stage else ()), scene)
        return found

    def amended(self, changes: Mapping[str, Stage | None]) -> "Offstage":
        return Offstage(self._archive, {**self.changes, **changes}, self._loaded)

    def touched_since(self, before: "Offstage") -> list[str]:
        return [s for s, stage in self.changes.items() if before.changes.get(s, False) is not stage]

    def once_saved(self) -> "Offstage":
        """The same scenes, after the changes have been written to the archive."""
        return Offstage(self._archive, loaded=self.changes) if self.changes else self
