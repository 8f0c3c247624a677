"""The journal. Pinned notes and encounters' notes each get a page, and stay where they are too."""

from typing import Any

import django.db.models.deletion
from django.db import migrations, models

import combat.models.document
from combat.migrations.frozen import note_pages


def carry_notes_over(apps: Any, schema_editor: Any) -> None:
    campaigns, seats, scenes, pictures, pages, page_pictures = (
        apps.get_model("combat", name).objects.using(schema_editor.connection.alias)
        for name in ("Campaign", "Seat", "Scene", "Picture", "Page", "PagePicture")
    )
    for campaign, text, picture in list(campaigns.values_list("id", "note", "note_picture")):
        seated = seats.filter(campaign=campaign, role="gm", removed=False).order_by("id")
        gms = list(seated.values_list("slug", flat=True))
        notes = [(note_pages.pinned(text, picture), picture)]
        for row in scenes.filter(campaign=campaign).order_by("id"):
            written = row.data.get("notes", ""), row.notes_picture
            columns = note_pages.of_encounter(row.slug, row.name, *written, gms)
            notes.append((columns, row.notes_picture))
        for columns, shown in notes if gms else ():
            if columns["text"]:
                page = pages.create(campaign_id=campaign, writer=gms[0], **columns)
                for one in pictures.filter(campaign=campaign, slug=shown):
                    page_pictures.create(page_id=page.id, slug=one.slug, webp=one.webp)
    if schema_editor.connection.vendor == "postgresql":  # it alters no table with checks put off
        schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("combat", "0005_library_powers"),
    ]

    operations = [
        migrations.CreateModel(
            name="Page",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.CharField(max_length=40)),
                ("title", models.CharField(max_length=100)),
                ("folder", models.CharField(blank=True, max_length=60)),
                (
                    "writer",
                    models.CharField(
                        blank=True, help_text="None for the party's page.", max_length=16
                    ),
                ),
                ("readers", models.TextField(blank=True)),
                (
                    "is_writable",
                    models.BooleanField(default=False, help_text="Its readers may write in it."),
                ),
                ("is_deleted", models.BooleanField(default=False)),
                (
                    "version",
                    models.BigIntegerField(
                        default=0, help_text="The table's, when it last changed."
                    ),
                ),
                (
                    "shown_at",
                    models.BigIntegerField(default=0, help_text="Likewise, while it is on show."),
                ),
                ("shown_to", models.TextField(blank=True)),
                (
                    "saves",
                    combat.models.document.DocumentField(
                        default=dict, help_text="The key of each seat's latest autosave."
                    ),
                ),
                ("text", models.TextField(blank=True)),
                (
                    "search",
                    models.TextField(
                        blank=True, help_text="Its words, without case, accents or links."
                    ),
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
        ),
        migrations.CreateModel(
            name="PagePicture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.CharField(max_length=40)),
                ("webp", models.BinaryField()),
                (
                    "page",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="combat.page",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="page",
            index=models.Index(fields=["campaign", "shown_at"], name="on_show"),
        ),
        migrations.AddConstraint(
            model_name="page",
            constraint=models.UniqueConstraint(fields=("campaign", "slug"), name="one_page"),
        ),
        migrations.AddConstraint(
            model_name="pagepicture",
            constraint=models.UniqueConstraint(fields=("page", "slug"), name="one_page_picture"),
        ),
        migrations.RunPython(carry_notes_over, migrations.RunPython.noop),
    ]
