"""Telling the table when a side has nobody left standing, and noticing who has come back."""

from dataclasses import replace

from combat.rules.engine.events import Event, Line, Told
from combat.rules.engine.play import AnyPlay, AnyState
from combat.rules.engine.state import Combatant
from combat.rules.engine.viewer import is_unseen
from combat.rules.fudge.ladder import Ladder
from combat.rules.scenes.placement import find_places


def defeat_in_words(side: str, *, in_sight: bool, gave_up: bool) -> str:
    """Players are always told only of those in sight, so the words never hint at the hidden."""
    who = f"Every {'foe' if side == 'foes' else 'hero'}{' in sight' * in_sight}"
    return f"{who} is {'out of the fight' if gave_up else 'down'}"


class SideDown(Event, kind="side_down"):
    tone = "verdict"
    memorable = True
    side: str
    in_sight: bool = False
    gave_up: bool = False  # some fled or surrendered
    hidden: int = 0  # who still stand. Only the GM is told

    def line(self, ladder: Ladder) -> Line:
        words = defeat_in_words(self.side, in_sight=self.in_sight, gave_up=self.gave_up)
        return self.saying(f"{words}, with {self.hidden} still hidden" if self.hidden else words)


def _just_beaten(before: AnyState, after: AnyState) -> list[Combatant]:
    """Those who were standing in the fight, and have now fallen or given up."""
    was, now = before.combatants, after.combatants
    return [
        one
        for who in (before.fight.members if before.fight else ())
        if (one := now.get(who)) is not was[who]
        and one
        and was[who].is_up
        and (one.gave_up or not one.is_up)
    ]


def _defeat(play: AnyPlay, side: str, beaten: list[Combatant]) -> Told | None:
    standing = [one for one in play.fighters() if one.is_up and one.sheet.side == side]
    is_public = not all(map(is_unseen, beaten))
    if not all(map(is_unseen, standing)) or (standing and not is_public):
        return None
    gone = [one for one in play.combatants.values() if one.gave_up and one.sheet.side == side]
    event = SideDown(side=side, in_sight=bool(standing), gave_up=bool(gone), hidden=len(standing))
    cover = SideDown(side=side, in_sight=True, gave_up=not all(map(is_unseen, gone)))
    return Told(event, (), cover if is_public else None)


def tell_of_defeats(before: AnyState, play: AnyPlay) -> None:
    """Once, in the command that fells the last of a side, and ahead of any new round."""
    if play.fight is None or play.is_backstage or not (beaten := _just_beaten(before, play)):
        return
    for side in ("heroes", "foes"):
        ours = [one for one in beaten if one.sheet.side == side]
        if ours and (told := _defeat(play, side, ours)):
            tones = [item.event.tone for item in play.told[1:]]
            play.told.insert(1 + [*tones, "heading"].index("heading"), told)


def clear_marks_of_the_returned(play: AnyPlay) -> None:
    """Joining a fight, or being placed on the floor again, takes back having given up."""
    back = [
        one
        for one in play.combatants.values()
        if one.gave_up and (play.is_fighting(one.id) or (one.gave_up == "fled" and one.at))
    ]
    if back:
        find_places(play, [play.put(replace(one, gave_up="")).id for one in back])
