"""Small pictures for the menus, made with the same drawing as the games."""

from collections.abc import Sequence

from toprench.cli.export.examples import mosaic
from toprench.cli.export.palette import RGB, TOPRENCH_COLOURS
from toprench.cli.screen.board.triangles import Lattice, draw_tile
from toprench.cli.screen.ui.surface import Surface
from toprench.protocol.games.tiles import Cell, Tile

# Shapes that close no ring, where a tile would have to match on two sides.
_FAN = tuple(Cell(x, y) for x, y in ((1, 0), (2, 0), (0, 1), (1, 1)))
_STRIP = tuple(Cell(x, 0) for x in (1, -1, 2, -2, 3, -3, 4, -4))
_TREE = (*_STRIP[:6], Cell(0, 1), Cell(2, 1), Cell(-2, 1))
_GUESSES = (
    ((9, 3, None, 0, None, None, 4, None, None, None), 0),
    ((3, 9, 1, 6, 0, 2, 8, 4, 7, 5), 3),
    ((3, 1, 2, 6, 0, 4, 9, 8, 7, 5), 5),
    ((3, 1, 2, 6, 5, 4, 9, 7, 8, 0), 10),
)


def draw_emblem(s: Surface, game: str, palette: Sequence[RGB]) -> None:
    middle = s.width // 2
    paints = s.theme.paints(palette)
    if game == "toprench":
        pieces = s.theme.paints(TOPRENCH_COLOURS)
        board = s.part(middle - 23, 0, 47, 9, "raised")
        for row, (guess, hits) in enumerate(_GUESSES):
            for place, colour in enumerate(guess):
                name = "·" if colour is None else s.words(f"names.short.{colour}")
                style = "quiet" if colour is None else pieces[colour].label
                board.put(2 + 4 * place, 1 + 2 * row, name.center(3), style)
            board.put(43, 1 + 2 * row, f"{hits:2}", "strong")
    elif game == "guerra":
        draw_tile(s, middle - 14, 1, 6, Tile(0, 1), paints)
        draw_tile(s, middle + 2, 1, 6, Tile(1, 5), paints)
    else:
        table = mosaic(_FAN if game == "limbo" else _TREE, sum(game.encode()))
        Lattice(s, middle, 0, 4, paints).tiles(table.placed)


def draw_frieze(s: Surface, palette: Sequence[RGB]) -> None:
    table = mosaic(_STRIP, 52)
    Lattice(s, s.width // 2, 0, 4, s.theme.paints(palette)).tiles(table.placed)
