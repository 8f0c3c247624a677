"""Mats and prepared encounters become scenes. It is one transaction, so it is all or nothing."""

from typing import Any

import django.db.models.deletion
from django.db import migrations, models

import combat.models.document
from combat.migrations.frozen import first_release
from combat.migrations.frozen.first_release import Document

_LISTED = ("name", "picture", "notes_picture", "has_floor", "width", "height")


class _Conversion:
    """It holds one encounter in memory at a time."""

    def __init__(self, apps: Any, database: str) -> None:
        self.campaigns, self.scenes, self.combatants, self.seats = (
            apps.get_model("combat", name).objects.using(database)
            for name in ("Campaign", "Scene", "Combatant", "Seat")
        )

    def convert(self, campaign: Any) -> None:
        setting = campaign.setting
        if mat := setting.pop("mat", None):
            self._save_scene(campaign, first_release.mat_as_scene(mat))
            campaign.shown_scene = first_release.MAT["id"]
        prepared = self.campaigns.filter(home=campaign.id).order_by("created", "id")
        for encounter in list(prepared.values_list("id", flat=True)):
            if absent := self._move_in(campaign, self.campaigns.get(id=encounter)):
                setting["absent"] = setting.get("absent", []) + absent
        campaign.save(update_fields=["setting", "shown_scene"])

    def _save_scene(self, campaign: Any, scene: Document) -> None:
        listed = {field: scene[field] for field in _LISTED}
        self.scenes.create(campaign_id=campaign.id, slug=scene["id"], data=scene, **listed)

    def _move_in(self, campaign: Any, row: Any) -> list[Document]:
        """Returns the players' characters who wait in it."""
        seats = self.seats.filter(campaign=campaign.id, removed=False)
        written = list(self.combatants.filter(campaign=row.id).values_list("data", flat=True))
        for one in written:
            if one.get("seat") and not seats.filter(slug=one["seat"]).exists():
                one["seat"] = None
        encounter = first_release.Encounter(
            id=row.id.removeprefix(campaign.id),
            name=row.name,
            note=row.note,
            note_picture=row.note_picture,
            mat=row.setting.get("mat"),
            combatants=written,
        )
        alike = self.combatants.filter(campaign=campaign.id, slug__contains=encounter.id)
        taken = set(alike.values_list("slug", flat=True))
        cast = first_release.waiting_cast(encounter, campaign.setting.get("clock", 0), taken)
        self._save_scene(campaign, first_release.encounter_as_scene(encounter, campaign.rules))
        self.combatants.bulk_create(
            self.combatants.model(
                campaign_id=campaign.id, slug=one["id"], scene=encounter.id, data=one
            )
            for one in cast
        )
        row.delete()
        return first_release.absentees(encounter.id, cast)


def make_scenes(apps: Any, schema_editor: Any) -> None:
    connection = schema_editor.connection
    conversion = _Conversion(apps, connection.alias)
    campaigns = conversion.campaigns.filter(home=None)
    for campaign in list(campaigns.values_list("id", flat=True)):
        conversion.convert(campaigns.get(id=campaign))
    if connection.vendor == "postgresql":  # it alters no table whose checks are still put off
        connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("combat", "0001_initial")]

    operations = [
        migrations.AddField("campaign", "shown_scene", models.CharField(blank=True, max_length=40)),
        migrations.AddField(
            "combatant",
            "scene",
            models.CharField(
                blank=True, help_text="Where it waits, unless it is present.", max_length=40
            ),
        ),
        migrations.AddIndex(
            "combatant", models.Index(fields=["campaign", "scene"], name="scene_cast")
        ),
        migrations.CreateModel(
            name="Scene",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.CharField(max_length=40)),
                ("name", models.CharField(max_length=60)),
                ("picture", models.CharField(blank=True, max_length=40)),
                ("notes_picture", models.CharField(blank=True, max_length=40)),
                ("has_floor", models.BooleanField()),
                ("width", models.FloatField()),
                ("height", models.FloatField()),
                ("data", combat.models.document.DocumentField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="combat.campaign",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "slug"), name="one_scene")
                ]
            },
        ),
        migrations.CreateModel(
            name="Thumbnail",
            fields=[
                (
                    "picture",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="combat.picture",
                    ),
                ),
                ("webp", models.BinaryField()),
            ],
        ),
        migrations.RunPython(make_scenes),
        migrations.RemoveField("campaign", "home"),
        migrations.AlterField(
            "campaign", "note", models.TextField(blank=True, help_text="Pinned for all to see.")
        ),
    ]
