"""A table for the earlier texts of journal pages."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("combat", "0007_push_subscriptions"),
    ]

    operations = [
        migrations.CreateModel(
            name="Erasure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(auto_now_add=True)),
                ("seat", models.CharField(help_text="Who erased them.", max_length=16)),
                ("words", models.IntegerField(help_text="How many.")),
                ("readers", models.TextField(blank=True, help_text="The page's, at the time.")),
                ("text", models.TextField()),
                (
                    "page",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="combat.page"
                    ),
                ),
            ],
        ),
    ]
