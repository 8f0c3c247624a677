"""The GM's list of what players have asked for."""

from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.seen import AnySeen
from combat.rules.growth.spending import ApprovePurchase, CancelPurchase
from combat.rules.value import Value
from combat.screens.fragment import Partial
from combat.screens.payload import Payload, command
from combat.screens.shared.pending_edits import edit_review

LONGEST_IN_BRIEF = 140  # characters. A longer edit is read on the sheet before it is approved


class Waiting(Value):
    who: str
    name: str
    what: str
    approve: Payload | None
    decline: Payload


class Approvals(Partial):
    template = "table/approvals.html"
    waiting: tuple[Waiting, ...]


def purchases(seen: AnyPerception, one: AnySeen) -> list[Waiting]:
    if not one.purchases or (prices := seen.game.prices) is None:
        return []
    labels, waiting = {extra.key: extra.label for extra in prices.extras}, []
    for purchase in one.purchases:
        kind = labels.get(purchase.extra) or seen.game.ruleset.ladder.word(purchase.level)
        what = f"{purchase.name} ({kind}), for {prices.in_words(purchase.price)}"
        which = {"who": one.id, "name": purchase.name}
        approve = command(ApprovePurchase, **which) if seen.viewer.is_gm else None
        waiting.append(Waiting(one.id, one.name, what, approve, command(CancelPurchase, **which)))
    return waiting


def _edits(seen: AnyPerception, one: AnySeen) -> list[Waiting]:
    if (review := edit_review(seen, one)) is None:
        return []
    what = " · ".join(map(str, review.changes))
    if len(what) > LONGEST_IN_BRIEF or review.clashes or review.problem:
        return [Waiting(one.id, one.name, "An edit of the sheet", None, review.decline)]
    return [Waiting(one.id, one.name, what, review.approve(), review.decline)]


def approvals(seen: AnyPerception) -> Approvals | None:
    """They keep until the fight is over."""
    if not seen.viewer.is_gm or seen.is_fight or seen.is_backstage:
        return None
    asking = (one for one in seen.controlled if one.purchases or one.pending_edit)
    waiting = tuple(each for one in asking for each in (*purchases(seen, one), *_edits(seen, one)))
    return Approvals(waiting) if waiting else None
