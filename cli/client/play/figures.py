"""The figures that stand beside each seat, and whose turn it is."""

from collections.abc import Sequence
from typing import NamedTuple

from toprench.cli.client.play.match_state import MatchState
from toprench.cli.locale import Words
from toprench.cli.position import position_of
from toprench.protocol.games.tonomi import TileGame
from toprench.protocol.games.toprench import Toprench

STAR = "★"


class Figure(NamedTuple):
    """One kind of figure: its name in the catalogue, and its value for each seat."""

    name: str
    values: Sequence[object]

    def label(self, words: Words) -> str:
        return words(f"screen_play.column.{self.name}")


def figures_of(state: MatchState) -> list[Figure]:
    """Those of the game in view, and last the match's score."""
    game = state.view.game
    scored = bool(state.header.game.aim)
    figures = []
    if isinstance(game, Toprench):
        stars = [STAR if seat in game.gold else "·" for seat in range(game.seats)]
        figures.append(Figure("gold", stars))
    elif isinstance(game, TileGame):
        position = position_of(game)
        if position.pile:
            figures.append(Figure("taken", position.pile.counts))
        elif scored or any(game.hands):
            figures.append(Figure("tiles", [len(hand) for hand in game.hands]))
        if position.limbos:
            figures.append(Figure("now", position.limbos.scores))
    if scored:
        figures.append(Figure("score", state.view.totals or _carried_totals(state)))
    return figures


def _carried_totals(state: MatchState) -> list[int]:
    carried = state.header.carried
    return [carried.total(seat.key) if carried else 0 for seat in state.header.seats]


def on_turn(state: MatchState) -> int | None:
    game = state.view.game
    if game is None or game.result or state.over or state.stopped_by:
        return None
    return None if state.view.wants == "secret" else game.turn


def next_up(state: MatchState) -> int | None:
    """The seat whose turn comes next. Between two, that goes without saying."""
    seat = on_turn(state)
    if seat is None or state.view.game is None or len(state.names) < 3:
        return None
    return state.view.game.after(seat)


def taboos_of(state: MatchState, seat: int) -> list[int]:
    """The colours that this seat has made taboo."""
    game = state.view.game
    taboos = position_of(game).taboos if isinstance(game, TileGame) else None
    return sorted(tile.a for tile in taboos.laid_by(seat)) if taboos else []
