"""The cast's faces, which take the scene's room when it has no floor."""

from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.seen import AnySeen
from combat.rules.memo import memoized
from combat.screens.fragment import Fragment
from combat.screens.shared.face import Face, face_of
from combat.screens.shared.wounds import health_of

_SMALLEST_CROWD = 4


class Bust(Fragment):
    """One character, or with a `count` above 1 the crowd that it stands for."""

    template = "table/bust.html"
    who: str
    name: str
    side: str
    face: Face
    count: int
    is_up: bool
    is_hidden: bool
    wound: str
    conditions: tuple[str, ...] = ()


class Tableau(Fragment):
    template = "table/tableau.html"
    is_shown: bool
    scene: str = ""
    backdrop: str = ""
    foes: tuple[Bust, ...] = ()
    bystanders: tuple[Bust, ...] = ()
    heroes: tuple[Bust, ...] = ()


def tableau(seen: AnyPerception) -> Tableau:
    if seen.mat:
        return Tableau("tableau", is_shown=False)
    everyone = [one for one in seen.combatants.values() if one.gave_up != "fled"]
    foes, bystanders, heroes = (
        _busts([one for one in everyone if one.side == side])
        for side in ("foes", "bystanders", "heroes")
    )
    name, picture = (seen.scene.name, seen.scene.picture) if seen.scene else ("", "")
    return Tableau("tableau", True, name, picture, foes, bystanders, heroes)


def _busts(side: list[AnySeen]) -> tuple[Bust, ...]:
    groups: dict[tuple[str, str], list[AnySeen]] = {}
    for one in side:
        groups.setdefault((one.group, "") if one.group else ("", one.id), []).append(one)
    busts: list[Bust] = []
    for members in groups.values():
        busts += [_crowd(members)] if len(members) >= _SMALLEST_CROWD else map(_bust, members)
    return tuple(busts)


@memoized
def _bust(one: AnySeen) -> Bust:
    wound = health_of(one) if one.worst_wound is not None or not one.is_up else ""
    wound = one.gave_up or wound
    looks = one.name, one.side, face_of(one)
    conditions = tuple(condition.name for condition in one.conditions if one.is_up)
    return Bust(f"bust-{one.id}", one.id, *looks, 1, one.is_up, bool(one.hidden), wound, conditions)


def _crowd(members: list[AnySeen]) -> Bust:
    standing = [one for one in members if one.is_up]
    first, fallen = (standing or members)[0], len(members) - len(standing)
    return Bust(
        id=f"bust-{members[0].id}",
        who=first.id,
        name=first.group or first.name,
        side=first.side,
        face=face_of(first),
        count=len(members),
        is_up=bool(standing),
        is_hidden=all(one.hidden for one in members),
        wound=f"{fallen} down" if fallen else "",
    )
