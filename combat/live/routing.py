from typing import Any

from django.urls import re_path

from combat.live.consumer import TableConsumer

_consumer: Any = TableConsumer.as_asgi()  # Django's types know only views
websocket_urlpatterns = [re_path(r"^ws/campaigns/(?P<campaign>[a-z0-9]{1,16})/?$", _consumer)]
