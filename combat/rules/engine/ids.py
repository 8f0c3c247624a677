"""Ids for new combatants, made from their names. Each is one of a kind in the whole campaign.

Those of the hidden, and of a scene that is not shown, are kept apart, so that no id made later
shows that one was taken. Their numbers are drawn by lot, or the first to be seen would tell how
many came before it.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from combat.rules.engine.numbering import LURKING
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.sheet import unnumbered

_LOTS = 900_000


def _slug(name: str, longest: int) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z0-9]+", "-", plain.lower())[:longest].strip("-") or "someone"


def _stem(play: AnyPlay, name: str, is_hidden: bool, scene: str | None) -> str:
    name, longest = f"{LURKING} {name}" if is_hidden else name, 22 if scene else 30
    stem, kind = _slug(name, longest), unnumbered(name)
    if (is_hidden or scene) and kind != name:
        own = int(name.removeprefix(kind)) % 1000  # which is what a scenario's script draws
        stem = f"{_slug(kind, longest - 7)}-{play.chance.pick(range(own, own + _LOTS))}"
    return f"{stem}-{_slug(scene, 10)}" if scene else stem


def new_ids(
    play: AnyPlay,
    arrivals: Iterable[tuple[str, bool]],
    *,
    scene: str | None = None,
    reserved: Iterable[str] = (),
) -> list[str]:
    """For each name, with whether it is hidden. The other scenes are asked about all at once."""
    scene = scene or (play.scene_id if play.is_backstage else None)
    stems = [_stem(play, name, is_hidden, scene) for name, is_hidden in arrivals]
    taken, wanted, tried = {*play.combatants, *reserved}, Counter(stems), Counter[str]()
    found: dict[str, list[str]] = {stem: [] for stem in wanted}
    while wanted:
        candidates: dict[str, str] = {}
        for stem, more in wanted.items():
            numbers = range(tried[stem] + 1, 2 * tried[stem] + more + 1)
            tried[stem] = numbers[-1]
            candidates |= {stem if n == 1 else f"{stem}-{n}": stem for n in numbers}
        taken.update(play.offstage.whereabouts(candidates.keys() - taken))
        for who, stem in candidates.items():
            if wanted[stem] and who not in taken:
                taken.add(who)
                found[stem].append(who)
                wanted[stem] -= 1
        wanted = +wanted
    return [found[stem].pop(0) for stem in stems]
