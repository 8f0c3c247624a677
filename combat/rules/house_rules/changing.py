"""Playing on under other settings, with everyone in every scene carried along."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from combat.rules.commands.wounds import set_wounds, tell_of_wounds
from combat.rules.engine.approvals import PendingEdit, Purchase
from combat.rules.engine.events import Event, Line, Told
from combat.rules.engine.fields import Input
from combat.rules.engine.offstage import Stage
from combat.rules.engine.play import AnyPlay, AnyState, Play
from combat.rules.engine.put_off import PutOff
from combat.rules.engine.recent_roll import RecentRoll
from combat.rules.engine.sheet import Sheet
from combat.rules.engine.state import Combatant, State
from combat.rules.fudge.ladder import Ladder
from combat.rules.fudge.track import Wound
from combat.rules.house_rules.carrying import Carrier, Document
from combat.rules.house_rules.renames import RuleRenames
from combat.rules.refusal import Refusal
from combat.rules.tracks.chases import rename_chase_traits


class RulesChanged(Event, kind="rules_changed"):
    """The table carries its bestiary and its library along by these `renames`."""

    memorable = True
    changes: tuple[str, ...]  # in the words of the time
    losses: tuple[str, ...] = ()  # which only the GM is told
    renames: RuleRenames = RuleRenames()

    def line(self, ladder: Ladder) -> Line:
        return self.saying("changes the rules", detail=" ".join((*self.changes, *self.losses)))


def renames_told(told: Iterable[Told]) -> RuleRenames:
    events = (item.event for item in told)
    return next((one.renames for one in events if isinstance(one, RulesChanged)), RuleRenames())


def stages(state: AnyState) -> Iterator[Stage]:
    """Every scene that is not shown and has anyone in it."""
    every = map(state.offstage.get, state.offstage.scene_ids())
    return (stage for stage in every if stage and stage.cast)


def carried_wounds(carrier: Carrier, one: Combatant, boxes: Mapping[str, int]) -> list[Wound]:
    """A wound with no box left for it takes the next free one down, and past the last is lost."""
    track, free, kept = carrier.new.ruleset.track, dict(boxes), {}
    worst_first = sorted(
        enumerate(one.wounds),
        key=lambda w: (not carrier.wound(w[1].level), -carrier.old.ruleset.track.rank(w[1].level)),
    )
    for index, wound in worst_first:
        downward = track.levels[track.rank(carrier.wound_or_lighter(wound.level)) :: -1]
        if level := next((level for level in downward if free[level]), None):
            free[level] -= 1
            kept[index] = replace(wound, level=level)
    return [kept[index] for index in sorted(kept)]


def _pending_edit(carrier: Carrier, sheet: Sheet, pending: PendingEdit) -> PendingEdit | None:
    """One that no longer fits its sheet could not have been approved either."""

    def carried(fields: Document) -> Document:
        whole = carrier.sheet(sheet.edited(fields)).shown
        return {name: whole[name] for name in fields}

    renames = {
        field: carrier.names(names) if field in sheet.trait_lists else names
        for field, names in pending.renames.items()
    }
    try:
        baseline, wanted = carried(pending.baseline), carried(pending.sheet)
    except Refusal:
        return None
    return replace(pending, baseline=baseline, sheet=wanted, renames=renames)


def _purchases(carrier: Carrier, one: Combatant, sheet: Sheet) -> Iterator[Purchase]:
    """A request for a level stands only while that is still the next one up."""
    for purchase in one.purchases:
        name, level = carrier.trait(purchase.name), carrier.level(purchase.level)
        if purchase.extra:
            yield purchase
        elif level == sheet.level(name) + 1:
            yield replace(purchase, name=name, level=level)


def _put_off(carrier: Carrier, step: PutOff) -> PutOff:
    opposed = step.opposed and (carrier.trait(step.opposed[0]), step.opposed[1])
    return replace(step, effects=tuple(map(carrier.part, step.effects)), opposed=opposed)


def _recent_rolls(carrier: Carrier, one: Combatant) -> Iterator[RecentRoll]:
    for roll in one.recent_rolls:
        named = {"trait": roll.trait, "against": roll.against, "difficulty": roll.difficulty}
        with suppress(ValueError):  # a file may give one any difficulty
            yield replace(roll, **carrier.terms(named))


def _combatant(play: AnyPlay, carrier: Carrier, one: Combatant) -> Combatant:
    sheet = carrier.sheet(one.sheet)
    carried = {
        "sheet": sheet,
        "wounds": tuple(carried_wounds(carrier, one, sheet.wound_boxes)),
        "conditions": tuple(map(carrier.part, one.conditions)),
        "put_off": tuple(_put_off(carrier, step) for step in one.put_off),
        "recent_rolls": tuple(_recent_rolls(carrier, one)),
        "purchases": tuple(_purchases(carrier, one, sheet)),
        "pending_edit": one.pending_edit and _pending_edit(carrier, one.sheet, one.pending_edit),
    }
    anew: Combatant = play.game.types.combatant(**vars(one) | carried)
    return anew


def _carry_cast(play: AnyPlay, carrier: Carrier) -> None:
    for before in list(play.combatants.values()):
        one = play.put(_combatant(play, carrier, before))
        set_wounds(play, one.id, one.wounds)  # the level that puts someone down may have moved
        tell_of_wounds(play, one, None)


def change_rules(play: AnyPlay, settings: Input, renames: RuleRenames) -> None:
    old, setting = play.game.types.sheet, replace(play.setting, rules=settings)
    play.game, play.setting = play.game.under(setting), setting
    carrier = Carrier(old, play.game.types.sheet, renames)
    asks = (
        replace(
            ask,
            trait=carrier.trait(ask.trait),
            difficulty=carrier.level(ask.difficulty),
            failure=tuple(map(carrier.part, ask.failure)),
        )
        for ask in setting.asks
    )
    own = tuple(map(carrier.part, setting.own_conditions))
    play.setting = replace(setting, asks=tuple(asks), own_conditions=own)
    rename_chase_traits(play, carrier.trait)
    _carry_cast(play, carrier)
    carried = {}
    for stage in stages(play):
        alone: AnyState = State(replace(play.setting, mat=None), stage.cast, is_backstage=True)
        there = Play(play.game, alone, play.sender, play.chance, play.seats)
        _carry_cast(there, carrier)
        carried[stage.scene.id] = Stage(stage.scene, there.combatants)
    if carried:
        play.offstage = play.offstage.amended(carried)
