"""Scenes get rows of their own."""

from typing import Any

import django.db.models.deletion
from django.db import migrations, models

import combat.models.document


def mats_to_scenes(apps: Any, schema_editor: Any) -> None:
    """The id and name are those that an older undo record's mat is read with."""
    database = schema_editor.connection.alias
    campaigns = apps.get_model("combat", "Campaign").objects.using(database)
    scenes = apps.get_model("combat", "Scene").objects.using(database)
    for campaign in list(campaigns.values_list("id", flat=True)):
        setting = campaigns.values_list("setting", flat=True).get(id=campaign)
        if mat := setting.pop("mat", None):
            named = {"name": "The mat", "picture": mat.get("picture", ""), "has_floor": True}
            named |= {"width": mat["width"], "height": mat["height"]}
            scenes.create(
                campaign_id=campaign, slug="mat", data=mat | named | {"id": "mat"}, **named
            )
            campaigns.filter(id=campaign).update(setting=setting, shown_scene="mat")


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
        migrations.RunPython(mats_to_scenes),
    ]
