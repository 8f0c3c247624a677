import django.db.models.deletion
from django.db import migrations, models

import combat.models.document


class Migration(migrations.Migration):
    dependencies = [
        ("combat", "0004_scene_parts"),
    ]

    operations = [
        migrations.CreateModel(
            name="LibraryPower",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("power", combat.models.document.DocumentField()),
                (
                    "is_shared",
                    models.BooleanField(default=False, help_text="Players can see it and take it."),
                ),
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
                    models.UniqueConstraint(fields=("campaign", "name"), name="one_power")
                ],
            },
        ),
    ]
