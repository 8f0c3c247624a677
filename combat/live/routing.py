from typing import Any

from django.urls import re_path

from combat.live.builder_consumer import BuilderConsumer
from combat.live.consumer import TableConsumer

_consumer: Any = TableConsumer.as_asgi()  # Django's types know only views
_builder: Any = BuilderConsumer.as_asgi()
_TABLE = r"^ws/campaigns/(?P<campaign>[a-z0-9]{1,16})"
websocket_urlpatterns = [
    re_path(rf"{_TABLE}/?$", _consumer),
    re_path(rf"{_TABLE}/scene/(?P<scene>[-\w]+)/?$", _builder),
]
