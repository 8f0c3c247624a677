"""Each saved mat becomes the scene that is shown."""

from typing import Any

from django.db import migrations


def mats_to_scenes(apps: Any, schema_editor: Any) -> None:
    """The id and name are those that an older undo record's mat is read with."""
    database = schema_editor.connection.alias
    campaigns = apps.get_model("combat", "Campaign").objects.using(database)
    scenes = apps.get_model("combat", "Scene").objects.using(database)
    for campaign in list(campaigns.values_list("id", flat=True)):
        setting = campaigns.values_list("setting", flat=True).get(id=campaign)
        if mat := setting.pop("mat", None):
            named = {"name": "The mat", "picture": mat.get("picture", "")}
            scenes.create(
                campaign_id=campaign, slug="mat", data=mat | named | {"id": "mat"}, **named
            )
            campaigns.filter(id=campaign).update(setting=setting, shown_scene="mat")


class Migration(migrations.Migration):
    dependencies = [("combat", "0002_scenes")]

    operations = [migrations.RunPython(mats_to_scenes)]
