"""The scene builder: a table's routes again, for a GM, about a scene that is not shown."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import include, re_path

from combat.table.storage.snapshot import ID_LENGTH

_CAMPAIGN = rf"(?P<campaign>[a-z0-9]{{{ID_LENGTH}}})"


def prepared_encounter(request: HttpRequest, campaign: str, scene: str) -> HttpResponse:
    """The first release's address for one, which a GM may have bookmarked."""
    return redirect("builder:page", campaign, scene)


urlpatterns = [
    re_path(rf"^t/{_CAMPAIGN}(?P<scene>[a-z0-9]{{6}})/$", prepared_encounter),
    re_path(
        rf"^t/{_CAMPAIGN}/scene/(?P<scene>[-\w]+)/",
        include((settings.TABLE_URLCONF, "table"), "builder"),
    ),
]
