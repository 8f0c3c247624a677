"""Scenes get rows of their own."""

import django.db.models.deletion
from django.db import migrations, models

import combat.models.document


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
    ]
