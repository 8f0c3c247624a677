"""The ways to get a character, in the dialog and on the join page."""

from combat.rules.engine.viewer import GM, PUBLIC
from combat.screens.games import SCREENS
from combat.screens.shared.dialogs.heroes import heroes
from combat.screens.shared.join_page import join_page
from tests.support.rehearsal import ANN, BOB, Table, foe, hero
from tests.support.screens import seen_table

MENUS = SCREENS["deadlands"].menus


def waiting(tiles):
    return [tile.which for tile in tiles if tile.how == "claim"]


def test_a_waiting_hero_is_offered_only_to_a_player_with_none_alive():
    table = Table(hero("Kid", seat="ann"), hero("Doc"), foe("Rat"))

    def offered(viewer):
        return waiting(heroes(seen_table(table.game, table.state, viewer).perception, MENUS).tiles)

    assert [offered(viewer) for viewer in (ANN, BOB, GM)] == [[], ["doc"], []]
    table.do("wound", "kid", level="dead")
    assert offered(ANN) == ["doc"]


def test_the_join_page_holds_no_secret():
    table = Table(hero("Doc", private_notes="Owes money"), foe("Lurker", hidden=True))
    page = join_page(seen_table(table.game, table.state, PUBLIC), MENUS)
    assert waiting(page.tiles) == ["doc"]
    assert "Owes money" not in repr(page)
    assert "Lurker" not in repr(page)
