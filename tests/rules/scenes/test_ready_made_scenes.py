"""The scenes that each game ships."""

from io import BytesIO

import pytest
import shapely
from PIL import Image

from combat.rules.chance import Luck, Script
from combat.rules.engine.viewer import is_out_of_sight
from combat.rules.games import GAMES
from combat.rules.refusal import Refusal
from combat.rules.scenario import Rehearsal
from combat.rules.scenes.geometry.barriers import is_way_clear
from combat.rules.scenes.geometry.known_floor import is_known, room_at
from combat.rules.scenes.geometry.visibility import can_see
from combat.rules.scenes.ready_made import drawings_of, ready_made_scenes

SHIPPED = {
    scene.name: (game, scene) for game in GAMES.values() for scene in ready_made_scenes(game)
}
each_scene = pytest.mark.parametrize(("game", "scene"), SHIPPED.values(), ids=list(SHIPPED))


def test_each_game_ships_two():
    assert {len(drawings_of(game)) for game in GAMES.values()} == {2}


@each_scene
def test_a_group_that_is_added_is_all_seen_or_all_unseen(game, scene):
    table = Rehearsal(game)
    for move in (
        {"do": "add", "sheet": {"name": "Hero"}},
        {"do": "add_scene", "id": "here", "ready_made": scene.name},
        {"do": "show_scene", "scene": "here"},
        {"do": "add", "sheet": {"name": "Foe", "side": "foes"}, "count": 8, "grouped": True},
    ):
        table.send(move, Luck(1))
    foes = [one for one in table.state.combatants.values() if one.is_foe]
    assert len({one.at for one in foes}) == 8
    assert len(set(map(is_out_of_sight, foes))) == 1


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
    assert vars(shown) == vars(scene) | {"id": "here", "known": shown.known}
    assert hero.at == scene.entrance
    for x, y in (scene.entrance, *(label.at for label in scene.labels)):
        assert 0 < x < scene.width
        assert 0 < y < scene.height


@each_scene
def test_it_has_named_cover_and_a_shut_room_with_something_in_it(game, scene):
    assert scene.fog == "sight"
    assert {wall.kind for wall in scene.walls} >= {"wall", "door", "window"}
    assert {door.id for door in scene.doors} <= {wall.id for wall in scene.walls if wall.is_door}
    assert len({wall.id for wall in scene.walls}) == len(scene.walls)
    assert all(one.label for one in scene.obstacles)
    secret = scene.labels[0].at
    assert not can_see(scene, scene.entrance, secret)
    assert not is_way_clear(scene, scene.entrance, secret)
    room = room_at(scene, secret, game.scale.close / 4)
    assert not room.intersects(shapely.Point(scene.entrance))
    middles = {one: (one.x + one.width / 2, one.y + one.height / 2) for one in scene.obstacles}
    assert any(room.contains(shapely.Point(at)) for at in middles.values())
    for one, at in middles.items():
        assert is_known(scene, at) == (one.kind == "tall")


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
