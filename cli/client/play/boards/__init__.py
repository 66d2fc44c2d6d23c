"""All that a client does differently for Toprench and for the tile games."""

from toprench.cli.client.play.boards.board import Board
from toprench.cli.client.play.boards.tiles import TileBoard
from toprench.cli.client.play.boards.toprench import ToprenchBoard
from toprench.cli.locale import Words
from toprench.protocol.games.game import Game
from toprench.protocol.games.tonomi import TileGame

__all__ = ["Board", "board_for"]


def board_for(game: type[Game], words: Words) -> Board:
    return TileBoard(words) if issubclass(game, TileGame) else ToprenchBoard(words)
