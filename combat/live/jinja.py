"""The template environment, for whole pages and for the regions that are pushed."""

from functools import cache, lru_cache
from typing import Any, cast

from django.conf import settings
from django.template import engines
from django.template.backends.jinja2 import Jinja2
from django.templatetags.static import static
from jinja2 import Environment, StrictUndefined

from combat.live.remembering import for_anyone, remembered
from combat.rules import words
from combat.rules.engine.game import AnyGame
from combat.rules.fudge.odds import percent
from combat.rules.games import GAMES


def environment(**options: Any) -> Environment:
    options |= {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    options.pop("autoescape", None)
    env = _KeysFirst(autoescape=True, **options)
    env.globals.update(
        remembered=remembered,
        for_anyone=for_anyone,
        lru_cache=lru_cache,
        static=static,
        games=GAMES,
        parts=parts,
        needs_host_key=lambda: bool(settings.PHUDGE_HOST_KEY),
    )
    env.policies["json.dumps_kwargs"] = {}
    env.filters.update(
        percent=percent,
        counted=words.counted,
        listed=words.listed,
        signed=words.signed,
        duration=words.duration,
        time_of_day=words.time_of_day,
    )
    return env


class _KeysFirst(Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """Views are dicts, and Jinja's own order raises and catches an error for every `a.b`."""
        if type(obj) is dict and attribute in obj:
            return obj[attribute]
        return super().getattr(obj, attribute)


@cache
def macros(template: str) -> Any:
    return cast("Jinja2", engines["jinja2"]).env.get_template(template).module


def parts(game: AnyGame) -> Any:
    """The macros that a game supplies to the shared pages."""
    return macros(f"{game.key}/parts.html")
