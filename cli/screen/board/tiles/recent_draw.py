"""Another seat's open draw, kept on the screen long enough to be read."""

from collections.abc import Callable
from functools import partial

from toprench.cli.client.play.match_state import MatchState
from toprench.cli.screen.ui.surface import Action
from toprench.protocol.games.tiles import Tile
from toprench.protocol.games.tonomi import TileGame

_LINGER_SECONDS = 2


def _open_draws(state: MatchState) -> list[Tile]:
    """The others' open draws, which the rules leave in sight until the next move."""
    game = state.view.game
    draws = game.glimpsed if isinstance(game, TileGame) else ()
    return [drew.tile for drew in draws if drew.tile and drew.seat != state.seat]


class RecentDraw:
    """The latest open draw, which lingers on the screen however soon the next move comes."""

    def __init__(self) -> None:
        self._draw: list[Tile] = []
        self._lingers = False

    def follow(self, state: MatchState) -> bool:
        """Whether a new draw has come into view. Call `start` once it has been drawn."""
        if state.held or not state.open_draw or state.open_draw is self._draw:
            return False
        self._draw = state.open_draw
        self._lingers = True
        return True

    def start(self, call_later: Callable[[float, Action], None]) -> None:
        call_later(_LINGER_SECONDS, partial(self._end, self._draw))

    def tiles(self, state: MatchState) -> list[Tile]:
        if self._lingers and not state.held:
            return self._draw
        return _open_draws(state)

    def _end(self, draw: list[Tile]) -> None:
        if draw is self._draw:
            self._lingers = False
