"""The in-memory table, with short ways to say what toys do."""

from combat.rules.engine.perception import perceive
from combat.rules.engine.viewer import GM
from combat.rules.games import game_named
from combat.rules.toys.characters.sheet import ATTRIBUTES
from tests.support.rehearsal import Table, hero
from tests.support.screens import all_html

TOYS = game_named("toys")
HIT = "+000 0000"  # between two toys of equal skill


def toy(name, **written):
    """Fair at Brawl, Dodge and Repair. Capitalised arguments are attributes or skills."""
    levels = {key: written.pop(key) for key in list(written) if key[0].isupper()}
    usual = {
        "attributes": {key: levels.pop(key) for key in ATTRIBUTES if key in levels},
        "skills": {"Brawl": "Fair", "Dodge": "Fair", "Repair": "Fair"} | levels,
        "attacks": [{"name": "Claw", "skill": "Brawl", "type": "Ripping"}],
    }
    return hero(name, **usual | written)


def foe(name, **written):
    return toy(name, side="foes", **written)


class Playroom(Table):
    """Its commands can be chained, and its log is that of the latest one."""

    def __init__(self, *cast, **options):
        super().__init__(*cast, rules="toys", **options)

    def do(self, do, who=None, /, **arguments):
        self.told = []
        super().do(do, who, **arguments)
        return self

    def add(self, one):
        return self.do("add", **one)

    def claw(self, who, target, dice="", **arguments):
        return self.do("attack", who, target=target, attack="Claw", dice=dice, **arguments)

    def repair(self, who, target, level="scratch", dice="", **arguments):
        arguments = {"target": target, "level": level, "materials": True} | arguments
        return self.do("repair", who, dice=dice, **arguments)

    def wound(self, who, *levels, **arguments):
        for level in levels:
            self.do("wound", who, level=level, **arguments)
        return self

    def skip(self, turns=1):
        """End some turns, and return whose they were."""
        ended = []
        for _ in range(turns):
            ended.append(self.current)
            self.do("end_turn", self.current)
        return ended

    @property
    def results(self):
        return [roll.result for roll in self.rolls]

    def seen(self, who, by=GM):
        return self.view(by)["combatants"][who]

    def lines(self, by=GM):
        return [event.line(TOYS.ruleset.ladder) for event in self.events(by)]

    def perception(self, by=GM):
        return perceive(TOYS, self.state, by)

    def all_shown(self, by):
        view = self.view(by)
        del view["version"]
        return view, all_html(TOYS, self.state, by)


def fight(*cast, **options):
    return Playroom(*cast, **options).do("start")
