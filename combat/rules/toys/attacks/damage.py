"""From a margin of damage to a wound, and what a hit shows of its target."""

from dataclasses import replace

from combat.rules.engine.viewer import Sight, is_unseen, is_veiled
from combat.rules.fudge.track import DEAD
from combat.rules.toys.attacks.reactions import IMMUNE
from combat.rules.toys.ruleset import INCAPACITATING, TRACK
from combat.rules.toys.state import Combatant, Play


def wound_from(margin: int, *, one_hit_kills: bool = True) -> str | None:
    if margin < 0:
        return None
    if margin < len(TRACK.levels):
        return TRACK.levels[margin]
    return DEAD if one_hit_kills else INCAPACITATING


def known_reactions(one: Combatant, sight: Sight) -> dict[str, str]:
    reactions = one.sheet.reactions
    if sight >= Sight.SHEET:
        return reactions
    return {kind: reactions[kind] for kind in one.seen_against}


def show_reaction(play: Play, who: str, kind: str) -> None:
    """A mysterious foe's working is veiled, so of its reactions only an immunity shows."""
    one = play.combatants[who]
    shows = not is_unseen(one) and (not is_veiled(one) or one.sheet.reactions[kind] == IMMUNE)
    if shows and kind not in one.seen_against:
        play.put(replace(one, seen_against=(*one.seen_against, kind)))
