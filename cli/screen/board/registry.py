"""Which board each game is played on."""

from typing import TYPE_CHECKING

from toprench.cli.client.play.match_state import MatchState
from toprench.cli.screen.board.board import BoardView
from toprench.cli.screen.board.tiles.board import TileBoardView
from toprench.cli.screen.board.toprench.board import ToprenchBoardView
from toprench.cli.screen.ui.shell import Shell
from toprench.protocol.games.tonomi import TileGame

if TYPE_CHECKING:
    from toprench.cli.client.controller import Controller


def new_board(shell: Shell, state: MatchState, controller: "Controller | None" = None) -> BoardView:
    kind = TileBoardView if issubclass(state.header.game, TileGame) else ToprenchBoardView
    return kind(shell, state, controller)
