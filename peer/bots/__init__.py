"""Bots. A bot is a function from a seat's view to its choice.

It keeps no state, so it can take over a match at any move. It forgets nothing that was shown, not
even an open draw, but does not remember its own secret gifts. A search is bounded by work, never by
the clock. Each game's module says how its levels play; any other game is played at random.
"""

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
