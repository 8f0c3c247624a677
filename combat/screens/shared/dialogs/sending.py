"""Sending combatants to another scene, and bringing them from one."""

from collections.abc import Sequence

from combat.rules.commands.several import TravelSeveral
from combat.rules.engine.seen import AnySeen
from combat.rules.scenes.travel import Send
from combat.screens.dialog import Dialog
from combat.screens.payload import Payload, command
from combat.screens.shared.choices import Option
from combat.screens.shared.dialogs.scenes import FEW_SCENES, SceneCard, in_brief


class SendDialog(Dialog, kw_only=True):
    template = "table/scene_list/send.html"
    is_live = True
    few = FEW_SCENES

    cast: Sequence[AnySeen]
    cards: Sequence[SceneCard]
    offers_table: bool  # which has no card, since no scene is shown

    @property
    def names(self) -> tuple[str, ...]:
        return in_brief(one.name for one in self.cast)

    @property
    def followers(self) -> list[AnySeen]:
        """Heroes always travel."""
        return [one for one in self.cast if not one.is_hero]

    @property
    def all_travel(self) -> bool:
        return all(one.travels for one in self.followers)

    @property
    def flip_travel(self) -> Payload:
        cast = [one.id for one in self.followers]
        return command(TravelSeveral, cast=cast, travels=not self.all_travel)

    def send(self, to: str | None) -> Payload:
        return command(Send, cast=[one.id for one in self.cast], to=to)


class BringDialog(Dialog, kw_only=True):
    template = "table/scene_list/bring.html"
    few = FEW_SCENES

    here: str
    source: str  # its name
    combatants: tuple[Option, ...]
    cards: Sequence[SceneCard]  # the other scenes in which someone waits
    offers_table: bool

    @property
    def bring(self) -> Payload:
        return command(Send, to=self.here, cast=[])
