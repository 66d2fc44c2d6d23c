"""The games that this program knows, by name."""

from typing import TypeVar

from toprench.protocol.games.basic import Basic, Solitaire
from toprench.protocol.games.game import Game
from toprench.protocol.games.guerra import Guerra
from toprench.protocol.games.limbo import Limbo
from toprench.protocol.games.penta import Penta
from toprench.protocol.games.tabu import Tabu
from toprench.protocol.games.toprench import Toprench

G = TypeVar("G", bound=Game)

GAMES: dict[str, type[Game]] = {
    game.name: game for game in (Toprench, Basic, Solitaire, Penta, Tabu, Guerra, Limbo)
}


def register(game: type[G]) -> type[G]:
    """Make a game playable and its records verifiable. Usable as a class decorator."""
    if GAMES.setdefault(game.name, game) is not game:
        raise ValueError(f"there is already a game named {game.name}")
    return game
