"""The ASGI application: the gate, then static files, pages or sockets."""

import os
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.urls import re_path

from phudge_site.security.host_check import Application, Gate, refuse_socket
from phudge_site.server.assets import with_static_files
from phudge_site.server.path_send import with_path_send


def _build() -> Application:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "phudge_site.settings")
    pages: Any = get_asgi_application()

    from combat.live.routing import websocket_urlpatterns  # needs the models, loaded just above

    anything_else: Any = refuse_socket  # Django's types know only views
    routes: list[Any] = [*websocket_urlpatterns, re_path("", anything_else)]
    http = with_path_send(with_static_files(pages))
    protocols: dict[str, Any] = {"http": http, "websocket": URLRouter(routes)}
    router: Any = ProtocolTypeRouter(protocols)
    return Gate(router, settings.PHUDGE_PUBLIC_URL, settings.PHUDGE_TRUSTED_PROXIES)


application = _build()
