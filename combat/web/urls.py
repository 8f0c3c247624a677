"""The pages. A table's own routes are mounted twice: for a seat, and for a spectator's link."""

from django.conf import settings
from django.urls import include, path, re_path

from combat.web import faces, front_page, joining, portraits
from combat.web.exchange import urls as exchange

at_the_table = (settings.TABLE_URLCONF, "table")

urlpatterns = [
    path("", front_page.front, name="front"),
    *exchange.at_the_front,
    path("rules/<slug:game>", front_page.rules, name="rules"),
    path("face/<slug:face_set>/<slug:code>.svg", faces.drawing, name="face"),
    path("join/<slug:invite>", joining.join, name="join"),
    path("join/<slug:invite>/knock", joining.knock, name="ask-to-rejoin"),
    path("join/<slug:invite>/wait", joining.wait, name="wait-to-rejoin"),
    path(
        "join/<slug:invite>/portrait/<slug:slug>",
        portraits.waiting_portrait,
        name="waiting-portrait",
    ),
    path("seat/<slug:token>", joining.take_seat, name="seat"),
    re_path(r"^t/(?P<campaign>[a-z0-9]{1,16})/", include(at_the_table)),
    path("watch/<slug:watch>/", include(at_the_table, "watch")),
]
