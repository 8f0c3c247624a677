"""A table on a floor with walls, in any game. Places are in yards, and doubled for toys."""

from tests.support.rehearsal import Table, foe, hero

GUN = {"name": "Revolver", "kind": "ranged", "state": "drawn"}
PEASHOOTER = {"name": "Pea", "skill": "Shoot", "type": "Poking"}
BOW = {"name": "Bow", "damage": 2, "range": 15}
RULES = ("deadlands", "toys")


class WalledTable(Table):
    """Ada is Ann's hero. The others are foes, and a group if their names begin with B."""

    def __init__(self, rules, *walls, fog="off", armed=True, **places):
        super().__init__(rules=rules)
        self.is_toys, self.unit = rules == "toys", 2 if rules == "toys" else 1
        self.do("lay_mat", width=30 * self.unit, height=20 * self.unit)
        self.build(*walls)
        self.do("set_scene", fog=fog)
        arms = {"attacks": [PEASHOOTER]} if self.is_toys else {"weapons": [GUN]}
        arms = {"weapons": [BOW], "skills": {"Bow": "Great"}} if rules == "fudge" else arms
        arms = arms if armed else {}
        for who, at in places.items():
            name, group = who.title(), "Bandit" if who[0] == "b" else ""
            one = hero(name, seat="ann", **arms) if who == "ada" else foe(name, group=group, **arms)
            self.do("add", **one, at=self.scaled(at))

    def scaled(self, at):
        return [at[0] * self.unit, at[1] * self.unit]

    def build(self, *walls):
        """Each is a start, an end, and perhaps a kind and a state. Ids are w1, w2 and so on."""
        for start, end, *more in walls:
            wall = {"from": self.scaled(start), "to": self.scaled(end)}
            self.do("add_walls", walls=[wall | dict(zip(("kind", "state"), more, strict=False))])

    def obstacle(self, label, kind, x, y, width, height):
        box = {"x": x, "y": y, "width": width, "height": height}
        self.do(
            "add_obstacle", label=label, kind=kind, **{k: n * self.unit for k, n in box.items()}
        )

    def fight(self, first="ada"):
        self.do("start")
        if self.game.key == "deadlands":
            self.do("deal", luck=1)
            for hand in self.state.fight.hands:
                if not hand.kept:
                    self.do("keep", hand.members[0])
        while self.game.key != "deadlands" and self.current != first:
            self.do("end_turn", self.current)
        if self.current != first:
            self.do("give_turn", first)
        return self

    def at(self, who):
        return tuple(round(n / self.unit, 2) for n in self.state.combatants[who].at)

    def shot(self, who, target, **more):
        """A command."""
        if self.is_toys:
            return {"do": "attack", "who": who, "attack": "Pea", "target": target, **more}
        return {"do": "shoot", "who": who, "weapon": "Revolver", "targets": [target], **more}

    def lines(self, viewer):
        return [event.line(self.game.ruleset.ladder) for event in self.events(viewer)]
