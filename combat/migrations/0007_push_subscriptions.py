"""The browsers that seats are notified on."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("combat", "0006_journal"),
    ]

    operations = [
        migrations.CreateModel(
            name="PushSubscription",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "endpoint",
                    models.TextField(help_text="The browser's address at its push service."),
                ),
                ("p256dh", models.CharField(help_text="The browser's public key.", max_length=88)),
                (
                    "auth",
                    models.CharField(help_text="The secret that it shares with us.", max_length=24),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="combat.seat"
                    ),
                ),
            ],
        ),
    ]
