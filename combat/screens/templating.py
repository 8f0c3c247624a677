"""The Jinja environment, for whole pages and for fragments."""

import re
import threading
from collections.abc import MutableMapping
from functools import cache, lru_cache
from typing import Any, cast

from django.conf import settings
from django.template import engines
from django.template.backends.jinja2 import Jinja2
from django.templatetags.static import static
from django.urls import reverse
from django.utils.http import urlencode
from jinja2 import Environment, StrictUndefined, Template
from jinja2.ext import Extension
from markupsafe import Markup

from combat.rules import words
from combat.rules.fudge.odds import percent
from combat.rules.fudge.track import wound_label


class _Unindented(Extension):
    """Indentation is for whoever reads a template, and is not sent."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +", "", source)


class _Environment(Environment):
    _compiling = threading.Lock()

    def compile(self, *arguments: Any, **options: Any) -> Any:
        """One at a time: before 3.11.8, Python's `ast` can fail in two threads at once."""
        with self._compiling:
            return super().compile(*arguments, **options)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Each render goes through these, and Jinja's own ChainMap is slow at that."""
        return {**self.globals, **(d or {})}


def environment(**options: Any) -> Environment:
    options |= {"undefined": StrictUndefined, "trim_blocks": True, "extensions": [_Unindented]}
    options["cache_size"] = -1  # all of them, in a plain dictionary
    options.pop("autoescape", None)
    env = _Environment(autoescape=True, **options)
    env.globals.update(
        static=static,
        url=url,
        table_url=table_url,
        needs_host_key=lambda: bool(settings.PHUDGE_HOST_KEY),
    )
    env.filters.update(
        query=lambda values: urlencode(values, doseq=True),
        percent=percent,
        counted=words.counted,
        listed=words.listed,
        signed=words.signed,
        duration=words.duration,
        time_of_day=words.time_of_day,
        wound_label=wound_label,
    )
    return env


@lru_cache(maxsize=1024)
def url(name: str, *steps: str) -> str:
    return reverse(name, args=steps)


def table_url(name: str, /, *steps: str, **query: Any) -> str:
    """A named route of the table's page. It is relative, so it serves every seat alike."""
    return f"{_table_path(name, steps)}?{urlencode(query, doseq=True)}".removesuffix("?")


@lru_cache(maxsize=1024)
def _table_path(name: str, steps: tuple[str, ...]) -> str:
    return reverse(name, settings.TABLE_URLCONF, steps).removeprefix("/") or "./"


@cache
def _template(name: str) -> Template:
    return cast("Jinja2", engines["jinja2"]).env.get_template(name)


def render(template: str, this: object) -> Markup:
    return Markup(_template(template).render(this=this).strip())  # noqa: S704  # Jinja escaped it


def macros(template: str) -> Any:
    return _template(template).module
