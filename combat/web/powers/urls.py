from django.urls import path

from combat.web.powers import editor, library

urlpatterns = [
    path("power/draft", editor.draft, name="power-draft"),
    path("power/take", library.take, name="take-power"),
]
