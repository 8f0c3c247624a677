from django.db import models

from combat.models.campaign import Campaign
from combat.models.document import DocumentField


class Scene(models.Model):
    """The `LISTED` fields are in `data` too. They are repeated for lists, which read no more."""

    LISTED = ("name", "picture", "notes_picture", "has_floor", "width", "height")

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    slug = models.CharField(max_length=40)
    name = models.CharField(max_length=60)
    picture = models.CharField(max_length=40, blank=True)
    notes_picture = models.CharField(max_length=40, blank=True)
    has_floor = models.BooleanField()
    width = models.FloatField()
    height = models.FloatField()
    data = DocumentField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "slug"], name="one_scene")]

    def __str__(self) -> str:
        return self.name


class ScenePart(models.Model):
    """Some of a scene's walls, doors or known floor, which are not in the scene's own row."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    scene = models.CharField(max_length=40)
    name = models.CharField(max_length=60)
    text = models.TextField(help_text="JSON.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "scene", "name"], name="one_scene_part")
        ]

    def __str__(self) -> str:
        return f"{self.scene}: {self.name}"
