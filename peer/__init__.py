"""Peers on trio: connections, discovery, saved matches and bots.

The names in `__all__` are the public ones; docs/library.md shows them in use.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from toprench.peer import updates
    from toprench.peer.addresses import Address
    from toprench.peer.analysis.guesses import ReviewedGuess, orders_left, review_guesses
    from toprench.peer.analysis.notebook import Notebook
    from toprench.peer.bots import Bot, make_bot
    from toprench.peer.errors import PeerError
    from toprench.peer.peer import Peer
    from toprench.peer.standings.league import Standing, Standings, read_standings
    from toprench.peer.standings.rulings import BadForfeit
    from toprench.protocol.wire.code import BadCode, JoinCode

# Loaded on first use, so that reading a saved match does not wait for trio.
_HOMES = {
    "Address": "peer.addresses",
    "BadCode": "protocol.wire.code",
    "BadForfeit": "peer.standings.rulings",
    "Bot": "peer.bots",
    "JoinCode": "protocol.wire.code",
    "Notebook": "peer.analysis.notebook",
    "Peer": "peer.peer",
    "PeerError": "peer.errors",
    "ReviewedGuess": "peer.analysis.guesses",
    "Standing": "peer.standings.league",
    "Standings": "peer.standings.league",
    "make_bot": "peer.bots",
    "orders_left": "peer.analysis.guesses",
    "read_standings": "peer.standings.league",
    "review_guesses": "peer.analysis.guesses",
}

__all__ = [
    "Address",
    "BadCode",
    "BadForfeit",
    "Bot",
    "JoinCode",
    "Notebook",
    "Peer",
    "PeerError",
    "ReviewedGuess",
    "Standing",
    "Standings",
    "make_bot",
    "orders_left",
    "read_standings",
    "review_guesses",
    "updates",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "updates":
            return import_module(f"{__name__}.updates")
        if name in _HOMES:
            return getattr(import_module(f"toprench.{_HOMES[name]}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
