"""Bots. A bot is a function from a seat's view to its choice (docs/bots.md)."""

import random
from collections.abc import Callable

from toprench.protocol.games.view import Choice, View

__all__ = ["LEVELS", "Bot", "make_bot"]

Bot = Callable[[View], Choice]

LEVELS = ("easy", "normal", "strong")


def make_bot(level: str, rng: random.Random | None = None) -> Bot:
    """A bot for any game. Without `rng` it draws on the system's randomness."""
    if level not in LEVELS:
        raise ValueError(f"there is no bot level named {level!r}")
    from toprench.peer.bots.levels import choose

    chance = rng or random.SystemRandom()
    return lambda view: choose(level, view, chance)
