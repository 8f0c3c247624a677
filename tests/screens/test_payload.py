import json

import pytest

from combat.rules.scenes.obstacles import AddObstacle, MoveObstacle
from combat.screens.payload import arguments, command


def test_a_command_is_named_and_its_arguments_are_not():
    assert command(MoveObstacle, obstacle=3).__html__() == '{"do":"move_obstacle","obstacle":3}'
    assert arguments(MoveObstacle, x=1.5).__html__() == '{"x":1.5}'


@pytest.mark.parametrize("make", [command, arguments])
def test_an_argument_that_the_command_does_not_take_is_named(make):
    with pytest.raises(TypeError, match="MoveObstacle takes no colour, who"):
        make(MoveObstacle, obstacle=3, who="bear", colour="red")


def test_a_users_text_cannot_leave_the_attribute_and_arrives_whole():
    label = 'Doc\'s <b>"wagon"</b> &amp; é'
    written = command(AddObstacle, label=label).__html__()
    assert not set(written) & set("'<>&")
    assert json.loads(written)["label"] == label


def test_equal_commands_are_one_value_and_true_is_not_one():
    assert len({command(MoveObstacle, obstacle=number) for number in (1, 1, True, 2)}) == 3
