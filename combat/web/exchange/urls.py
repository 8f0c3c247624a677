from django.urls import URLPattern, path, re_path

from combat.web.exchange import campaigns, characters, rosters, story

at_the_table: list[URLPattern] = [
    path("export", campaigns.export),
    path("delete", campaigns.delete),
    path("character/export", characters.export),
    path("character/import", characters.upload),
    path("roster/template.csv", rosters.template),
    path("roster/cast.csv", rosters.cast),
    path("roster/preview", rosters.preview),
    path("roster/add", rosters.add),
    path("roster/bestiary", rosters.to_bestiary),
    path("history", story.history, name="history"),
    re_path(r"^recap/(?P<address>[a-z0-9-]+)(?P<ending>\.md)?$", story.show_recap),
]
at_the_front: list[URLPattern] = [
    path("import", campaigns.upload),
    path("import/progress/<slug:ticket>", campaigns.import_progress),
]
