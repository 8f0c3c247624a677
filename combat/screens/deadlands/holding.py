"""A declared action, and what a holder can do."""

from combat.rules.deadlands.initiative import holds
from combat.rules.deadlands.initiative.ask_me import AskMe
from combat.rules.deadlands.initiative.complex_actions import Withdraw
from combat.rules.deadlands.perception.holders import Holder
from combat.rules.deadlands.perception.table import Perception, SeenDeclaration
from combat.rules.engine.sides import opposed_to
from combat.screens.dialog import Builders, OnDemand, Request
from combat.screens.fragment import Fragment, Partial
from combat.screens.payload import Payload, command


class _HolderButtons(Fragment):
    holder: Holder
    is_played_here: bool

    @property
    def interrupt(self) -> Payload:
        return command(holds.Interrupt, who=self.holder.id)

    @property
    def standing_answer(self) -> OnDemand:
        return OnDemand(f"answer-{self.id}", "standing-answer", (("who", self.holder.id),))


class HolderPanel(_HolderButtons):
    template = "deadlands/holder_panel.html"

    @property
    def step_in(self) -> Payload:
        return command(holds.StepIn, who=self.holder.id)


class AskedHolder(_HolderButtons):
    template = "deadlands/asked_holder.html"
    seat: str | None
    is_first: bool  # and so has the bright button

    @property
    def let_pass(self) -> Payload:
        return command(holds.Pass, who=self.holder.id)


class Declared(Partial):
    template = "deadlands/declared.html"
    asked: tuple[AskedHolder, ...]  # those for whom the seat may answer
    waiting: tuple[str, ...]  # the names of all who are asked
    withdraw: Payload | None


class StandingAnswers(Partial):
    template = "deadlands/standing_answers.html"
    labels = (
        ("always", "Always"),
        ("targeted", "Only when I am the target"),
        ("not_this_round", "Not this round"),
    )

    holder: Holder
    enemies: tuple[tuple[str, str], ...]

    def answer(self, ask: AskMe) -> Payload:
        return command(holds.StandingAnswer, who=self.holder.id, ask=ask)

    @property
    def only_about(self) -> Payload:
        return self.answer("about")


def waited_for(seen: Perception, declaration: SeenDeclaration) -> tuple[str, ...]:
    return tuple(seen.combatants[who].name for who in declaration.waiting if who in seen.combatants)


def declared(seen: Perception, declaration: SeenDeclaration) -> Declared:
    asked: list[AskedHolder] = []
    for holder in seen.holders:
        if holder.is_asked:
            one = seen.combatants[holder.id]
            asked += [AskedHolder(f"asked-{one.id}", holder, seen.plays(one), one.seat, not asked)]
    may_withdraw = seen.combatants[declaration.who].is_controlled
    withdraw = command(Withdraw, who=declaration.who) if may_withdraw else None
    return Declared(tuple(asked), waited_for(seen, declaration), withdraw)


def holder_panels(seen: Perception) -> tuple[HolderPanel, ...]:
    """While an action is declared, the Marshal is spared those of the players' holders."""
    panels = (
        HolderPanel(f"holder-{holder.id}", holder, seen.plays(seen.combatants[holder.id]))
        for holder in seen.holders
        if not holder.is_asked
    )
    return tuple(panel for panel in panels if panel.is_played_here or not seen.declaration)


def _standing_answers(request: Request[Perception]) -> StandingAnswers | None:
    seen = request.perception
    holder = next((one for one in seen.holders if one.id == request.query.get("who")), None)
    if holder is None:
        return None
    side = opposed_to(seen.combatants[holder.id].side)
    fighting = (one for one in seen.combatants.values() if one.id in seen.fighting)
    enemies = tuple((one.id, one.name) for one in fighting if one.side == side and one.is_up)
    return StandingAnswers(holder, enemies)


PARTS: Builders = {"standing-answer": _standing_answers}
