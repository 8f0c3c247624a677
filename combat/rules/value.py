"""The base of the small immutable values that every command makes by the hundred."""

from typing import dataclass_transform

from msgspec import Struct


@dataclass_transform(frozen_default=True)
class Value(Struct, frozen=True, cache_hash=True):
    """Like a frozen dataclass, but made, compared and hashed in C. Nothing saved is one."""
