"""Changing how a character looks."""

from dataclasses import replace

from combat.rules.commands.editing import Edited
from combat.rules.engine.command import OwnCommand
from combat.rules.engine.fields import OptionalName
from combat.rules.engine.play import AnyPlay


class SetFace(OwnCommand):
    """With no `portrait`, the drawn face shows. With no `face`, that stays as it is."""

    do = "set_face"
    plays = "anywhere"
    face: OptionalName = ""
    portrait: OptionalName = ""
    whole_group: bool = False

    def run(self, play: AnyPlay) -> None:
        named = play.combatants[self.who]
        looks = {"face": self.face or named.sheet.face, "portrait": self.portrait}
        chosen = named.sheet.edited(looks)
        group = named.group if self.whole_group else ""
        changed = [
            one
            for one in play.combatants.values()
            if one is named or (group and one.group == group and play.sender.controls(one))
            if (one.sheet.face, one.sheet.portrait) != (chosen.face, chosen.portrait)
        ]
        for one in changed:
            play.put(replace(one, sheet=one.sheet.edited(looks)))
        if changed:
            first = changed[0]
            field = "face" if first.sheet.portrait == chosen.portrait else "portrait"
            play.tell_of_sheet(Edited(who=first.name, fields=(field,), by=play.sender.name), first)
