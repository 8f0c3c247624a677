"""One line on whom the fight waits for: for the heading, the screen reader and the webhook."""

from combat.rules.deadlands.perception.table import Perception, SeenDeclaration
from combat.rules.words import listed
from combat.screens.shared.prompt import Headline, whose_turn

_NAMED = 3  # more are counted


def headline(seen: Perception) -> Headline:
    is_gm, everyone = seen.viewer.is_gm, seen.combatants
    undecided = (everyone[hand.who] for hand in seen.open_hands if not hand.kept)
    if any(map(seen.plays, undecided)) and not seen.actor:
        return Headline("Keep one card", is_call=True)
    if declaration := seen.declaration:
        asked = (everyone[holder.id] for holder in seen.holders if holder.is_asked)
        return Headline(_in_words(seen, declaration), any(map(seen.plays, asked)))
    if current := seen.current:
        return whose_turn(seen, current)
    if seen.phase == "deal":
        return Headline("A deal is due" if is_gm else "Waiting for the deal", is_gm)
    if names := [one.name for one in seen.choosing]:
        who = listed(names) if len(names) <= _NAMED else f"{len(names)} more"
        return Headline(f"Waiting for {who} to keep a card")
    is_deserted = is_gm and not any(everyone[who].is_up for who in seen.fighting)
    return Headline("Nobody is standing" if is_deserted else "The Marshal is acting")


def _in_words(seen: Perception, declaration: SeenDeclaration) -> str:
    targets = (seen.combatants[who] for who in declaration.targets)
    at = listed(
        "you" if one.is_controlled and not seen.viewer.is_gm else one.name for one in targets
    )
    return f"{seen.combatants[declaration.who].name} {declaration.intent} {at}".strip()
