"""The drawings of one page, each made once."""

from collections.abc import Sequence
from functools import cache, lru_cache

from toprench.cli.errors import Failure
from toprench.cli.export.appearance import Appearance
from toprench.cli.export.palette import DEFAULT_PALETTE, PALETTES, RGB, load_palette
from toprench.cli.export.toprench_picture import PieceBoard
from toprench.cli.export.web.figures import Figures
from toprench.cli.export.web.markup import html_of
from toprench.cli.locale import Words
from toprench.cli.web import emblems
from toprench.protocol.games.tiles import Tile

# Enough for both seats of the longest game of Toprench.
_MOST_BOARDS = 512


class Drawings:
    """SVG in one look and one language, for a game of this many `colours`."""

    def __init__(self, palette: str, shape: str, colours: int, language: str) -> None:
        self._words = Words(language)
        self.palette_name, chosen = _usable(palette, colours, self._words)
        self.look = Appearance(chosen, shape, letters=True)
        self._figures = Figures(self.look, self._words)
        self.tile = cache(self._tile)
        self.piece = cache(self._piece)
        self.emblem = cache(self._emblem)
        self.board = lru_cache(_MOST_BOARDS)(self._board)

    def _tile(self, tile: Tile) -> str:
        return str(self._figures.stamp(tile))

    def _piece(self, colour: int) -> str:
        return str(html_of([self._figures.piece(colour)]))

    def _board(self, board: PieceBoard) -> str:
        return str(html_of([self._figures.board(board)]))

    def _emblem(self, game: str) -> str:
        return emblems.emblem(game, self.look.palette, self._words)


def _usable(palette: str, colours: int, words: Words) -> tuple[str, Sequence[RGB]]:
    """A palette that has too few colours, or has gone, must not keep anyone from a match."""
    try:
        return palette, load_palette(palette, colours, words)
    except Failure:
        return DEFAULT_PALETTE, PALETTES[DEFAULT_PALETTE][:colours]
