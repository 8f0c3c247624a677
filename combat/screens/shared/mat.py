"""The scene's fragments, under their other name."""

from combat.screens.shared.scene import own_fragments, shared_fragments

__all__ = ["own_fragments", "shared_fragments"]
