"""The scenes that each game ships."""

from io import BytesIO

import pytest
from PIL import Image

from combat.rules.chance import Script
from combat.rules.games import GAMES
from combat.rules.refusal import Refusal
from combat.rules.scenario import Rehearsal
from combat.rules.scenes.ready_made import drawings_of, ready_made_scenes

SHIPPED = {
    scene.name: (game, scene) for game in GAMES.values() for scene in ready_made_scenes(game)
}
each_scene = pytest.mark.parametrize(("game", "scene"), SHIPPED.values(), ids=list(SHIPPED))


def test_each_game_ships_two():
    assert [len(drawings_of(GAMES[key])) for key in ("deadlands", "toys")] == [2, 2]


@each_scene
def test_a_drawing_is_small_and_has_its_floors_shape(game, scene):
    raw = drawings_of(game)[scene.picture]
    picture = Image.open(BytesIO(raw))
    assert picture.format == "WEBP"
    assert picture.width / scene.width == picture.height / scene.height
    assert len(raw) < 120_000


@each_scene
def test_it_is_added_by_name_and_heroes_arrive_at_its_entrance(game, scene):
    table = Rehearsal(game)
    table.send({"do": "add", "ready_made": game.ready_made[0].name}, Script())
    table.send({"do": "add_scene", "id": "here", "ready_made": scene.name}, Script())
    table.send({"do": "show_scene", "scene": "here"}, Script())
    shown, (hero,) = table.state.scene, table.state.combatants.values()
    assert vars(shown) == vars(scene) | {"id": "here"}
    assert hero.at == scene.entrance
    for x, y in (scene.entrance, *(label.at for label in scene.labels)):
        assert 0 < x < scene.width
        assert 0 < y < scene.height


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"ready_made": "Main Street"}, "no ready-made scene"),
        ({"ready_made": "The Attic", "width": 20}, "has its own size"),
        ({}, "Name is needed"),
    ],
)
def test_refusals(arguments, reason):
    with pytest.raises(Refusal, match=reason):
        Rehearsal(GAMES["toys"]).send({"do": "add_scene", **arguments}, Script())
