"""The positions that the rules are explained with, and those that adorn the menus.

Tables are built by the game's own rules, so an example that breaks them cannot be drawn.
"""

import random
from collections.abc import Mapping
from functools import cache

from toprench.protocol.games.events import Guessed
from toprench.protocol.games.tiles import ORIGIN, Cell, Placement, Table, Tile, all_tiles
from toprench.protocol.games.toprench import GOLD, Guess, Secret

A, B, C, D, E, F = range(6)


def joined(*tiles: tuple[int, int, int, int]) -> Table:
    """Each tile is given by its two colours and its cell, and takes the first turn that fits."""
    table = Table(9, None)
    for a, b, x, y in tiles:
        fitting = (p for p in table.placements([Tile(a, b)]) if p.cell == Cell(x, y))
        table = table.place(next(fitting))
    return table


def placements_of(shown: Tile | Table) -> tuple[Placement, ...]:
    """A figure's tiles, where they lie."""
    if isinstance(shown, Table):
        return tuple(shown.placed.values())
    return (Placement(shown, ORIGIN, 0),)


@cache
def mosaic(cells: tuple[Cell, ...], seed: int) -> Table:
    """Two-colour tiles that obey the basic rule, on the centre and those cells where one fits."""
    rng = random.Random(seed)
    table = Table(9, None)
    for cell in (ORIGIN, *cells):
        spare = [tile for tile in all_tiles(9) if tile.a != tile.b and tile not in table.tiles()]
        if ways := [way for way in table.placements(spare) if way.cell == cell]:
            table = table.place(rng.choice(ways))
    return table


def _answered(*places: int | None) -> Guessed:
    pieces = Guess(places).pieces()
    gold = SECRET.count([piece for piece in pieces if piece[1] == GOLD])
    return Guessed(0, places, SECRET.count(pieces), bool(gold))


# The secret and the first guess are those of the published description.
SECRET = Secret((3, 1, 2, 6, 5, 4, 9, 7, 8, 0))
GUESSES = (
    _answered(9, *[None] * 9),
    _answered(0, 1, 2, 3, 4, 5, 6, 7, 8, 9),
    _answered(0, 1, 2, 4, 3, 5, 9, 7, 8, 6),
)

_PAIR = joined((A, B, 0, 0), (C, B, 1, 0))
_STRIP = ((A, B, 0, 0), (C, B, 1, 0), (A, A, -1, 0), (C, D, 2, 0))
_FAN = ((A, B, 0, 0), (B, B, 1, 0), (A, A, -1, 0), (C, A, -1, -1), (C, C, 0, -1), (B, C, 1, -1))

# Each picture's figures, by the name of their caption in the catalogue.
FIGURES: Mapping[str, Mapping[str, Tile | Table]] = {
    "kinds": {"tile": Tile(A, B), "mirror": Tile(B, A), "one-colour": Tile(A, A)},
    "joins": {"plain-side": _PAIR, "split-side": joined((A, B, 0, 0), (B, A, 0, 1))},
    "mosaic": {"mosaic": joined(*_STRIP, (B, A, 0, 1), (A, E, -2, 0))},
    "penta": {"table": _PAIR, "fits": Tile(A, D), "fits-too": Tile(C, E), "no-fit": Tile(D, F)},
    "tabu": {"table": _PAIR, "laid": Tile(C, C), "forbidden": Tile(C, E), "fits": Tile(A, D)},
    "guerra": {
        "pile-1": Tile(A, B),
        "pile-2": Tile(C, D),
        "pile-3": Tile(E, F),
        "taker": Tile(F, A),
    },
    "limbos": {"limbo": joined(*_STRIP), "fan": joined(*_FAN)},
}
