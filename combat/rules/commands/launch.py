"""Starting a fight in a scene, or calling its cast into the fight that is on."""

from dataclasses import replace
from typing import Any

from combat.rules.commands.combatants import Arrived
from combat.rules.engine.backstage import stage_of
from combat.rules.engine.command import Command
from combat.rules.engine.events import Event, Line
from combat.rules.engine.fields import Id, read
from combat.rules.engine.offstage import Stage
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.state import Combatant
from combat.rules.engine.viewer import is_unseen
from combat.rules.fudge.ladder import Ladder
from combat.rules.refusal import Refusal
from combat.rules.scenes.looking import unmarked
from combat.rules.scenes.travel import arrive, show


class Launched(Event, kind="launched"):
    name: str
    notes: str = ""

    def line(self, ladder: Ladder) -> Line:
        return self.saying(f"{self.name} is launched", detail=self.notes)


def _takes_sides(one: Combatant) -> bool:
    return one.sheet.side in {"heroes", "foes"}


def _stage(play: AnyPlay, scene: str) -> Stage:
    if play.scene and scene == play.scene.id:
        staying = {who: one for who, one in play.combatants.items() if not one.is_travelling}
        return Stage(play.scene, staying)
    return stage_of(play, scene)


class Launch(Command):
    """Show a scene and start a fight there. In a fight, its cast come as reinforcements."""

    do = "launch"
    plays = "on_scenes"
    turn_bound = True

    scene: Id
    start: dict[str, Any] = {}  # the arguments of the game's `start`
    foes_surprised: bool = False

    def run(self, play: AnyPlay) -> None:
        stage, is_shown = _stage(play, self.scene), self.scene == play.scene_id
        start = read(play.game.command_named["start"], self.start, "start")
        if play.fight and is_shown:
            raise Refusal("A fight is already on in this scene.")
        cast = [who for who, one in stage.cast.items() if _takes_sides(one)]
        if not cast:
            raise Refusal(f"{stage.scene.name} has nobody in it to fight.")
        play.confide(Launched(name=stage.scene.name, notes=stage.scene.notes))
        if play.fight:
            _reinforce(play, stage, cast)
            return
        if not is_shown:
            show(play, self.scene)
            _announce(play, cast)
        self._start(play, start, cast)

    def _start(self, play: AnyPlay, start: Command, cast: list[str]) -> None:
        """Foes who outlived a fight with no scene stay out of this one, unless they are named."""
        terms = vars(start)
        party = [w for w, one in play.combatants.items() if one.is_travelling and _takes_sides(one)]
        chosen = party if terms["combatants"] is None else terms["combatants"]
        foes = [who for who in cast if not play.combatants[who].is_hero]
        surprised = (*terms["surprised"], *(foes if self.foes_surprised else ()))
        start.model_copy(update={"combatants": (*chosen, *cast), "surprised": surprised}).run(play)


def _reinforce(play: AnyPlay, stage: Stage, cast: list[str]) -> None:
    """The scene that is shown stays, and the other keeps its bystanders."""
    rest = {who: one for who, one in stage.cast.items() if who not in cast}
    play.offstage = play.offstage.amended({stage.scene.id: Stage(stage.scene, rest)})
    _announce(play, arrive(play, (unmarked(replace(stage.cast[who], at=None)) for who in cast)))


def _announce(play: AnyPlay, cast: list[str]) -> None:
    for one in (play.combatants[who] for who in cast):
        play.tell(Arrived(who=one.name, unseen=is_unseen(one)), one)
