"""The ruleset files that come with a game, for a campaign to start from."""

import json
from dataclasses import dataclass
from functools import cached_property
from importlib import resources
from typing import Any


@dataclass(frozen=True)
class StartingSet:
    """Its bestiary and powers are the ready-made ones of a campaign whose settings name it."""

    package: str  # which holds `starting_sets/<key>.json`
    key: str
    about: str

    @cached_property
    def raw(self) -> bytes:
        return (resources.files(self.package) / "starting_sets" / f"{self.key}.json").read_bytes()

    @cached_property
    def file(self) -> dict[str, Any]:
        return dict(json.loads(self.raw))

    @property
    def title(self) -> str:
        return str(self.file["name"])
