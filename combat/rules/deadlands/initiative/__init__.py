"""Cards, turns, holds and interrupts."""
