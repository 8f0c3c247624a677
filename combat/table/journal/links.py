"""Links to pages, characters and scenes, which never name what their reader may not know.

A link is typed as `[[Black Bart]]` and stored as `[[character:bart]]`, so it outlasts a new name.
Each seat is given it by name again, or else as `[[?1a2b3c4d]]`, which it can save back unharmed.
One that leads nowhere yet is stored as `[[typed:<seat>:<name>]]`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from django.db.models import JSONField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils.crypto import salted_hmac

from combat import models
from combat.rules.engine.reversals import PRESENT
from combat.rules.engine.viewer import Viewer
from combat.rules.refusal import Malformed
from combat.rules.searching import simplified
from combat.table.journal import access, markup
from combat.table.journal.fields import LONGEST_TITLE, MOST_LINKS
from combat.table.journal.markup import LINK
from combat.table.storage.snapshot import Table

_BOUND = re.compile(r"(page|character|scene):[\w-]+")
_TYPED = re.compile(r"typed:(\w*):(.+)")
UNKNOWN = re.compile(r"\?[0-9a-f]{8}")
SOMETHING_UNKNOWN = "something unknown"


@dataclass(frozen=True)
class Target:
    kind: Literal["page", "character", "scene"]
    id: str
    name: str
    scene: str = ""  # where a character is, for a GM

    @property
    def stored(self) -> str:
        return f"{self.kind}:{self.id}"


def _key(name: str) -> str:
    return " ".join(simplified(name).split())


class Links:
    """For one seat. What it knows of is read only once a link is met."""

    def __init__(self, table: Table, seat: Viewer) -> None:
        self._table, self._seat = table.real, seat

    def _known(self) -> Iterator[Target]:
        table, seen = self._table, self._table.perception(self._seat)
        pages = access.readable(table.id, self._seat).order_by("id")
        yield from (Target("page", *page) for page in pages.values_list("slug", "title"))
        here = seen.scene.id if seen.scene and self._seat.is_gm else ""
        yield from (Target("character", o.id, o.name, here) for o in seen.combatants.values())
        if not self._seat.is_gm:
            yield from [Target("scene", seen.scene.id, seen.scene.name)] if seen.scene else []
            return
        scenes = models.Scene.objects.filter(campaign=table.id).order_by("id")
        yield from (Target("scene", *scene) for scene in scenes.values_list("slug", "name"))
        waiting = models.Combatant.objects.filter(campaign=table.id).exclude(scene=PRESENT)
        named = waiting.alias(json=Cast("data", JSONField())).annotate(name=KT("json__sheet__name"))
        for who, name, scene in named.order_by("id").values_list("slug", "name", "scene"):
            yield Target("character", who, str(name), scene)

    @cached_property
    def targets(self) -> dict[str, Target]:
        """All that the seat may link to, by what is stored for it."""
        return {target.stored: target for target in self._known()}

    @cached_property
    def _by_name(self) -> dict[str, Target]:
        """Of two with one name, a page wins, and then the older."""
        return {_key(target.name): target for target in reversed(self.targets.values())}

    def find(self, written: str) -> Target | None:
        return self.targets.get(written) or self._by_name.get(_key(written))

    def written(self, target: Target) -> str:
        """Its name, unless that would lead elsewhere or end the link."""
        is_plain = self.find(target.name) == target and not set("[]|") & set(target.name)
        return target.name if is_plain else target.stored

    def _shown(self, page: str, stored: str) -> str:
        if typed := _TYPED.fullmatch(stored):
            if typed[1] == self._seat.seat or self._by_name.get(_key(typed[2])):
                return typed[2]
        elif target := self.targets.get(stored):
            return self.written(target)
        elif not _BOUND.fullmatch(stored):
            return stored  # brackets in a note that was carried over
        secret = f"{self._table.id} {page} {stored}"
        return "?" + salted_hmac(__name__, secret, algorithm="sha256").hexdigest()[:8]

    def shown(self, page: models.Page) -> str:
        """A page's text as this seat may have it."""
        return LINK.sub(lambda m: markup.link(self._shown(page.slug, m[1]), m[2]), page.text)

    def names_in(self, page: models.Page) -> Iterator[str]:
        """The words that its links put on this seat's screen."""
        for stored, label in LINK.findall(page.text):
            if not label and not UNKNOWN.fullmatch(shown := self._shown(page.slug, stored)):
                yield target.name if (target := self.find(shown)) else shown

    def stored(self, page: models.Page, text: str) -> str:
        """What this seat typed for a page. A link that it left as it was given stays as it was."""
        if len(LINK.findall(text)) > MOST_LINKS:
            raise Malformed(f"A page holds at most {MOST_LINKS} links.", "text")
        given = {self._shown(page.slug, stored): stored for stored, _ in LINK.findall(page.text)}

        def store(written: str) -> str:
            if kept := given.get(written):
                return str(kept)
            target = self.find(written)
            return target.stored if target else f"typed:{self._seat.seat}:{written}"

        def replace(found: re.Match[str]) -> str:
            is_a_name = len(found[1]) <= LONGEST_TITLE
            return markup.link(store(found[1]), found[2]) if is_a_name else found[0]

        return LINK.sub(replace, text)

    def bound(self, text: str) -> str:
        """Stored text, in which this seat's links that now lead somewhere are tied to it."""

        def replace(found: re.Match[str]) -> str:
            typed = _TYPED.fullmatch(found[1])
            target = self.find(typed[2]) if typed and typed[1] == self._seat.seat else None
            return markup.link(target.stored, found[2]) if target else found[0]

        return LINK.sub(replace, text)
