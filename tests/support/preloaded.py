"""Importing this loads the site, then forgets its settings, so that each fork reads its own.

Only the process that `forking` forks from may import it.
"""

import importlib
import os
import pkgutil
import sys

import django
import pydantic
from django.conf import settings
from django.db import connections
from django.urls import get_resolver
from django.utils.functional import empty

import phudge_site
from phudge_site.server import memory
from tests.support.templates import keep_compiled_templates

# Not daphne.server, which makes an event loop that the forks would share.
_MODULES = [
    *("combat.live.routing", "phudge_site.management.commands.serve", "phudge_site.server.assets"),
    *("phudge_site.server.body_limits", "phudge_site.server.sockets", "channels.routing"),
    *("django.core.asgi", "django.core.management.commands.migrate", "twisted.internet.endpoints"),
    *("twisted.internet.asyncioreactor", "channels_redis.pubsub", "psycopg", "psycopg_pool"),
]
_FROM_THE_ENVIRONMENT = ("PHUDGE_", "REDIS_", "CHANNEL_", "CSRF_", "SECURE_", "SECRET_", "WEBHOOK_")


def _load() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "phudge_site.settings"
    memory.prepare()
    django.setup()
    migrations = importlib.import_module("combat.migrations")
    found = pkgutil.iter_modules(migrations.__path__, "combat.migrations.")
    for name in [*_MODULES, *(module.name for module in found)]:
        importlib.import_module(name)
    for routes in (settings.ROOT_URLCONF, settings.TABLE_URLCONF):
        get_resolver(routes).check()
    environment = keep_compiled_templates()
    for name in environment.list_templates():
        environment.get_template(name)
    _build(pydantic.BaseModel)


def _build(base: type[pydantic.BaseModel]) -> None:
    for model in base.__subclasses__():
        model.model_rebuild(raise_errors=False)
        _build(model)


def _forget_settings() -> None:
    read = [name for name in vars(settings) if name.startswith(_FROM_THE_ENVIRONMENT)]
    assert not read, f"Importing the site read {read}, so a fork could not have its own."
    del connections["default"], connections.settings
    connections._settings = None
    del sys.modules["phudge_site.settings"], phudge_site.settings
    settings._wrapped = empty


_load()
_forget_settings()
memory.settle()
