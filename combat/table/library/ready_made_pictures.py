"""The pictures of ready-made scenes. They are the product's files, and take no campaign's room."""

from combat.rules.games import GAMES
from combat.rules.scenes.ready_made import drawings_of


def ready_made_pictures() -> dict[str, bytes]:
    return {slug: webp for game in GAMES.values() for slug, webp in drawings_of(game).items()}
