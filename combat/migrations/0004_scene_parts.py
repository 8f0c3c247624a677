"""A table for the walls, doors and known floor of scenes."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("combat", "0003_portraits"),
    ]

    operations = [
        migrations.CreateModel(
            name="ScenePart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("scene", models.CharField(max_length=40)),
                ("name", models.CharField(max_length=60)),
                ("text", models.TextField(help_text="JSON.")),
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
                    models.UniqueConstraint(
                        fields=("campaign", "scene", "name"), name="one_scene_part"
                    )
                ],
            },
        ),
    ]
