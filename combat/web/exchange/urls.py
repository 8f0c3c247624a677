from django.urls import URLPattern, path, re_path

from combat.web.exchange import campaigns, characters, rosters, scenes, story

at_the_table: list[URLPattern] = [
    path("export", campaigns.export, name="export"),
    path("delete", campaigns.delete, name="delete"),
    path("character/export", characters.export, name="export-character"),
    path("character/import", characters.upload, name="import-character"),
    path("scenes/import", scenes.import_scene, name="import-scene"),
    path("roster/template.csv", rosters.template, name="roster-template"),
    path("roster/cast.csv", rosters.cast, name="roster-cast"),
    path("roster/preview", rosters.preview, name="roster-preview"),
    path("roster/add", rosters.add, name="roster-add"),
    path("roster/bestiary", rosters.to_bestiary, name="roster-to-bestiary"),
    path("history", story.history, name="history"),
    path("last-time", story.last_time, name="last-time"),
    re_path(r"^recap/(?P<address>[a-z0-9-]+)(?P<ending>\.md)?$", story.show_recap, name="recap"),
]
at_the_front: list[URLPattern] = [
    path("import", campaigns.upload, name="import"),
    path("import/progress/<slug:ticket>", campaigns.import_progress, name="import-progress"),
]
