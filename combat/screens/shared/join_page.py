"""The page behind an invite."""

from combat.rules.engine.viewer import Viewer
from combat.rules.value import Value
from combat.screens.game_screens import Menus
from combat.screens.shared.hero_tiles import HeroTile, hero_tiles
from combat.table.seen_table import AnySeenTable


class JoinPage(Value):
    template = "pages/join.html"
    campaign: str
    name: str
    players: tuple[Viewer, ...]
    tiles: tuple[HeroTile, ...]


def join_page(public: AnySeenTable, menus: Menus) -> JoinPage:
    """The visitor has no seat yet, so `public` is the table as a spectator knows it."""
    return JoinPage(public.id, public.name, public.players, hero_tiles(public.perception, menus))
