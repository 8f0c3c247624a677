"""Reading the scenes that are not shown, when a command or a page names one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from pydantic import ValidationError

from combat import models
from combat.rules.engine import documents
from combat.rules.engine.game import AnyGame
from combat.rules.engine.offstage import Stage
from combat.rules.engine.scene import Scene
from combat.table.errors import RulesChanged
from combat.table.storage.scene_parts import assembled


def _parts(campaign: str, scene: str) -> dict[str, str]:
    rows = models.ScenePart.objects.filter(campaign=campaign, scene=scene)
    return dict(rows.values_list("name", "text"))


def read_scene(campaign: str, slug: str, earlier: Scene | None = None) -> Scene | None:
    rows = models.Scene.objects.filter(campaign=campaign, slug=slug)
    data = rows.values_list("data", flat=True).first()
    return None if data is None else assembled(data, _parts(campaign, slug), earlier)


def scenes_with_seat(campaign: str, seat: str) -> set[str]:
    """Where that seat's characters wait, the dead among them. It may name other scenes too."""
    waiting = models.Combatant.objects.filter(campaign=campaign).exclude(scene="")
    naming = waiting.annotate(text=Cast("data", TextField())).filter(text__contains=f'"{seat}"')
    return set(naming.values_list("scene", flat=True))


@dataclass(frozen=True)
class SavedScenes:
    """It reads the latest rows. If they are newer than its table, that table's write fails."""

    campaign: str
    game: AnyGame

    def _offstage(self) -> QuerySet[models.Scene]:
        shown = models.Campaign.objects.filter(id=self.campaign).values("shown_scene")
        return models.Scene.objects.filter(campaign=self.campaign).exclude(slug__in=shown)

    def scene_ids(self) -> Sequence[str]:
        return list(self._offstage().order_by("id").values_list("slug", flat=True))

    def stage(self, scene: str) -> Stage | None:
        data = self._offstage().filter(slug=scene).values_list("data", flat=True).first()
        if data is None:
            return None
        rows = models.Combatant.objects.filter(campaign=self.campaign, scene=scene)
        kind = self.game.types.combatant
        try:
            cast = [documents.load(kind, one) for one in rows.values_list("data", flat=True)]
        except ValidationError:
            self._refuse_if_rules_changed()
            raise
        floor = assembled(data, _parts(self.campaign, scene))
        return Stage(floor, documents.in_order_of_joining(cast))

    def _refuse_if_rules_changed(self) -> None:
        for row in models.Campaign.objects.filter(id=self.campaign).only("setting"):
            setting = documents.load(self.game.types.campaign, row.setting)
            if self.game.under(setting).types.sheet is not self.game.types.sheet:
                raise RulesChanged

    def whereabouts(self, ids: Sequence[str]) -> Mapping[str, str]:
        waiting = models.Combatant.objects.filter(campaign=self.campaign).exclude(scene="")
        batches = (ids[start : start + 900] for start in range(0, len(ids), 900))  # SQLite's limit
        return {
            who: scene
            for batch in batches
            for who, scene in waiting.filter(slug__in=batch).values_list("slug", "scene")
        }
