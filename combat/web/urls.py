from django.urls import include, path, re_path

from combat.web import (
    forecasting,
    front_page,
    joining,
    table_urls,
    trying,
)
from combat.web.api.routes import api, router
from combat.web.errors import explaining_methods
from combat.web.exchange import urls as exchange
from combat.web.exchange.api import router as exchange_router

# Before the rest, or "import" would be taken for the id of a campaign.
api.add_router("", exchange_router)
api.add_router("", router)
api.add_router("", forecasting.router)
api_urls = api.urls
for route in api_urls[0]:
    route.callback = explaining_methods(route.callback)  # type: ignore[arg-type]

at_the_table = (table_urls.urlpatterns, "table")

urlpatterns = [
    path("", front_page.front),
    path("try", trying.begin),
    *exchange.at_the_front,
    path("rules/<slug:game>", front_page.rules, name="rules"),
    path("join/<slug:invite>", joining.join),
    path("join/<slug:invite>/knock", joining.knock),
    path("join/<slug:invite>/wait", joining.wait),
    path("seat/<slug:token>", joining.take_seat),
    re_path(r"^t/(?P<campaign>[a-z0-9]{1,16})/", include(at_the_table)),
    path("watch/<slug:watch>/", include(at_the_table, "watch")),
    path("api/v1/", api_urls),
]
