"""The regions and dialogs that are not fragments yet. Each goes when its old module is deleted."""

from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from typing import Any

from jinja2.filters import do_tojson
from jinja2.utils import pass_eval_context
from markupsafe import Markup

from combat.rules.games import GAMES
from combat.screens.fragment import Fragment, Partial, region
from combat.screens.payload import Payload
from combat.screens.templating import macros


@dataclass(frozen=True)
class Html(Partial):
    html: Markup

    def __html__(self) -> Markup:
        return self.html


def old(module: str) -> Any:
    try:
        return import_module(module)
    except ModuleNotFoundError:
        return None


def equip(env: Any) -> None:
    env.globals.update(
        remembered=lambda macro: macro,
        for_anyone=lambda macro, _=0: macro,
        lru_cache=lru_cache,
        games=GAMES,
        parts=lambda game: macros(f"{game.key}/parts.html"),
    )
    env.policies["json.dumps_kwargs"] = {}
    env.filters["tojson"] = pass_eval_context(
        lambda context, value: (
            value.__html__() if isinstance(value, Payload) else do_tojson(context, value)
        )
    )
    plain = env.getattr
    env.getattr = lambda thing, name: (
        thing[name] if type(thing) is dict and name in thing else plain(thing, name)
    )


def old_regions(table: Any, seat: Any) -> dict[str, Fragment]:
    game, view, html = table.game, table.view(seat), {}
    facts: dict[str, Any] = {"now": {}}
    if prompts := old(f"combat.rules.{game.key}.panels.prompts"):
        facts["now"] = prompts.now(table.state, seat, view)
    if prompts:
        html["now"] = macros(f"{game.key}/now.html").now(facts["now"])
    if mat := old("combat.live.mat"):
        html["mat"] = macros("table/mat.html").mat(game, mat.mat_facts(table, seat, view))
    return {name: region(name, Html(drawn)) for name, drawn in html.items()}


def announcement(table: Any) -> str:
    from combat.rules.engine.viewer import Viewer
    from combat.rules.words import listed

    viewer = Viewer("spectator", "webhook")
    now = table.game.panels(table.state, viewer, table.view(viewer))["now"]
    holders = listed(one["name"] for one in (now.get("declared") or {}).get("waiting", ()))
    return f"{now['headline']}. Waiting for {holders}" if holders else str(now["headline"])
