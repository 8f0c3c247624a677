from django.urls import include, path

from phudge_site.server.health import healthz

urlpatterns = [
    path("healthz", healthz),
    path("", include("combat.web.urls")),
]

handler400 = "combat.web.errors.bad_request"
handler403 = "combat.web.errors.forbidden"
handler404 = "combat.web.errors.not_found"
handler500 = "combat.web.errors.server_error"
