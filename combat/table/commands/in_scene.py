"""Addressing a command from the scene builder to the scene that is being built."""

from typing import Any

from combat.rules.engine.game import AnyGame


def in_scene(game: AnyGame, scene: str | None, command: dict[str, Any]) -> dict[str, Any]:
    """Chat, undo and the campaign's own commands belong to no scene, and are left as they are."""
    kind = game.command_named.get(str(command.get("do")))
    if not (scene and kind and kind.undoable) or kind.plays == "on_scenes":
        return command
    return command if command.get("scene") else command | {"scene": scene}
