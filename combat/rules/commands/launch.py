"""Bringing a prepared encounter onto the table."""

from dataclasses import replace
from typing import Any

from combat.rules.commands.combatants import Arrived, bring_in
from combat.rules.commands.fights import Start
from combat.rules.commands.wounds import set_wounds
from combat.rules.engine.command import Command
from combat.rules.engine.events import Event, Line
from combat.rules.engine.fields import read
from combat.rules.engine.numbering import names_for_launch, renumber_hidden
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.sheet import free_name
from combat.rules.engine.state import Combatant
from combat.rules.engine.viewer import is_unseen
from combat.rules.fudge.ladder import Ladder
from combat.rules.refusal import Refusal
from combat.rules.scenes.mat import lay, new_scene_id
from combat.rules.scenes.placement import find_places


class Launched(Event, kind="launched"):
    name: str
    notes: str = ""

    def line(self, ladder: Ladder) -> Line:
        return self.saying(f"{self.name} is launched", detail=self.notes)


def _copy_in(play: AnyPlay, one: Combatant, name: str, *, keeps_place: bool) -> Combatant:
    taken = {
        other.name for other in play.combatants.values() if is_unseen(one) or not is_unseen(other)
    }
    written = one.sheet.model_dump() | {"id": None, "name": free_name(name, taken)}
    new = bring_in(play, read(type(one.sheet), written), hidden=one.hidden)
    at = one.at if keeps_place else new.at
    play.put(replace(one, id=new.id, joined=new.joined, sheet=new.sheet, at=at))
    # Marked afresh, so that they heal by this table's clock.
    play.put(replace(set_wounds(play, new.id, ()), fights_on=one.fights_on))
    return set_wounds(play, new.id, (replace(w, at=play.setting.clock) for w in one.wounds))


class Launch(Command):
    """Made by the table from a saved encounter. In a fight, its cast are reinforcements."""

    do = "launch"
    turn_bound = True  # or a second tab's press would bring the cast again, as reinforcements
    name: str
    notes: str = ""
    prepared: Any  # the encounter's own state
    start: Start
    foes_surprised: bool = False

    def run(self, play: AnyPlay) -> None:
        if not self.prepared.combatants:
            raise Refusal(f"{self.name} has nobody in it yet.")
        play.confide(Launched(name=self.name, notes=self.notes))
        mat = None if play.fight else self.prepared.setting.mat
        present = list(play.combatants)
        if mat:
            for who in present:
                play.put(replace(play.combatants[who], at=None))
            lay(play, replace(mat, id=play.scene_id or new_scene_id(play)))
        prepared = self.prepared.combatants.values()
        names = names_for_launch(prepared)
        cast = [_copy_in(play, one, names[one.id], keeps_place=bool(mat)) for one in prepared]
        for who in present if mat else ():  # again, now that the foes' places are known
            play.put(replace(play.combatants[who], at=None))
            find_places(play, [who])
        for one in cast:
            play.tell(Arrived(who=one.name), one)
        renumber_hidden(play)
        if not play.fight:
            self._start(play, present, tuple(one.id for one in cast))

    def _start(self, play: AnyPlay, present: list[str], cast: tuple[str, ...]) -> None:
        # Foes who outlived an earlier fight stay out of this one, unless they are named.
        heroes = [who for who in present if play.combatants[who].is_hero]
        chosen = heroes if self.start.combatants is None else self.start.combatants
        surprised = (*self.start.surprised, *(cast if self.foes_surprised else ()))
        terms = {"combatants": (*chosen, *cast), "surprised": surprised}
        self.start.model_copy(update=terms).run(play)
