"""The strong bot's second opinion on a Tonomi move, from what the mover could see.

A move is marked if the bot's is clearly better. That is measured in each game's own unit:

    basic, solitaire   tiles still to come that would fit
    Penta              the chance to win, in playouts on the same deals
    Tabú               the bot's own scale, where placing a tile at all is 1
    Limbo              points of lead
"""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from toprench.peer.bots import basic, limbo, make_bot, penta
from toprench.peer.bots.rivals import MatchScore
from toprench.protocol.games.tonomi import Move
from toprench.protocol.games.view import View
from toprench.protocol.match.replay import Moment


class Yardstick(NamedTuple):
    """How the strong bot prices the moves of one game, and how large a gap is a clear one."""

    worths: Callable[[Any, Any, Sequence[Move], MatchScore, Random], list[float]]
    clear: float


# By name, as the bots are: a game derived from one of these may have other rules.
_YARDSTICKS: Mapping[str, Yardstick] = {
    "basic": Yardstick(basic.worths, clear=4.0),
    "solitaire": Yardstick(basic.worths, clear=4.0),
    "penta": Yardstick(penta.penta_worths, clear=0.07),
    "tabu": Yardstick(penta.tabu_worths, clear=0.3),
    "limbo": Yardstick(limbo.worths, clear=2.0),
}


@dataclass(frozen=True)
class Played:
    """A move of a record, with the view in which its seat chose it.

    `entry` is its number on the chain.
    """

    view: View
    move: Move
    entry: int

    def moment_in(self, moments: Sequence[Moment]) -> int:
        """The index of the moment of a replay whose position this move was made in."""
        return bisect_right(moments, self.entry, key=lambda moment: moment.entries) - 1


def can_judge(game: str) -> bool:
    """Whether the strong bot has opinions on the moves of the Tonomi game of this name."""
    return game in _YARDSTICKS


def better_move(played: Played) -> Move | None:
    """The strong bot's move, if it clearly prefers that. The same move always gets the same one."""
    view = played.view
    if view.game is None or not can_judge(view.game.name) or view.moves() == [played.move]:
        return None
    rng = Random(played.entry)
    best = make_bot("strong", rng)(view)
    assert isinstance(best, Move)
    if best == played.move:
        return None
    # The two are priced afresh, so that the luck which favoured the bot's move does not count.
    worths, clear = _YARDSTICKS[view.game.name]
    made, bots = worths(view.game, view.hand, [played.move, best], MatchScore.of(view), rng)
    return best if bots - made >= clear else None
