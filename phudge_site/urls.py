from django.urls import include, path

from combat.autopilot import urls as autopilot
from combat.web.api.urls import api_urls
from phudge_site.server.health import healthz

urlpatterns = [
    path("healthz", healthz, name="health"),
    path("", include("combat.web.builder_urls")),
    path("", include("combat.web.urls")),
    *autopilot.at_the_front,
    path("api/v1/", api_urls(autopilot.api_router)),
]

handler400 = "combat.web.errors.bad_request"
handler403 = "combat.web.errors.forbidden"
handler404 = "combat.web.errors.not_found"
handler500 = "combat.web.errors.server_error"
