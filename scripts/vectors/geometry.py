"""Vectors for the tiles and the table of spec/tonomi.md."""

from collections.abc import Iterator

from toprench.peer.staging.dice import Dice
from toprench.protocol.games.tiles import Cell, Placement, Table, Tile, all_tiles, on_board
from toprench.protocol.match.bag import tile_point

from .case import Case, case

Flat = tuple[int, int, int, int, int]


def tiles() -> Iterator[Case]:
    for tile in *all_tiles(3), Tile(11, 10):
        sides = [[tile.side(side, turn) for side in range(3)] for turn in tile.turns()]
        name = f"tile-{tile.a}-{tile.b}"
        yield case("TABLE-3", name, tile=tile, point=tile_point(tile), sides=sides)


def cells() -> Iterator[Case]:
    near = [(0, 0), (1, 0), (-1, 0), (0, -1), (-1, -1), (0, 1), (-2, -1)]
    edges = [(3, 0), (4, 0), (-3, -1), (-4, -1), (2, 1), (3, 1), (-2, -2), (0, 2), (0, -3), (39, 0)]
    for cell in map(Cell._make, near + edges):
        yield case(
            "TABLE-1",
            f"cell ({cell.x}, {cell.y})",
            cell=cell,
            points_up=cell.points_up,
            touches=[[*beyond, side] for beyond, side in cell.neighbours()],
            corners=cell.corners(),
            smallest_board=next(side for side in range(1, 21) if on_board(cell, side)),
        )


def _flat(placement: Placement) -> Flat:
    return *placement.tile, *placement.cell, placement.turn


def placements() -> Iterator[Case]:
    dice = Dice("placements")
    for colours, board, sizes in (3, 2, (0, 1, 2, 5)), (5, 2, (6, 14)), (6, 20, (12,)):
        table = Table(colours, board)
        for size in range(max(sizes) + 1):
            legal = sorted(table.placements(set(all_tiles(colours)) - set(table.tiles())))
            if size in sizes:
                yield case(
                    "TABLE-3",
                    f"{size}-tiles-of-{colours}-colours",
                    colours=colours,
                    board=board,
                    table=list(map(_flat, table.placed.values())),
                    legal=list(map(_flat, legal)),
                    fitting=sorted(table.fitting()),
                )
            table = table.place(dice.choice(legal))

    one = [(1, 2, 0, 0, 0)]
    row = [(0, 0, 0, 0, 0), (0, 1, 1, 0, 0), (1, 0, 2, 0, 1), (1, 1, 3, 0, 0)]
    wrong: dict[str, tuple[list[Flat], Flat]] = {
        "TABLE-1 bad-cell first-tile-off-centre": ([], (1, 2, 1, 0, 0)),
        "TABLE-1 bad-cell cell-taken": (one, (2, 1, 0, 0, 0)),
        "TABLE-1 bad-cell touches-at-a-corner": (one, (2, 1, 0, -1, 0)),
        "TABLE-1 bad-cell off-the-board": (row, (1, 2, 4, 0, 0)),
        "TABLE-2 bad-turn first-tile-turned": ([], (1, 2, 0, 0, 1)),
        "TABLE-2 bad-turn turn-5": (one, (2, 1, 0, 1, 5)),
        "TABLE-2 bad-turn turn-minus-1": (one, (2, 1, 0, 1, -1)),
        "TABLE-2 bad-turn one-colour-tile-turned": (one, (2, 2, 1, 0, 1)),
        "TABLE-3 no-match other-colour": (one, (0, 0, 1, 0, 0)),
        "TABLE-3 no-match other-turn": (one, (2, 1, 0, 1, 1)),
        "TABLE-3 no-match one-half-only": (one, (2, 0, 0, 1, 2)),
    }
    for title, (placed, placement) in wrong.items():
        requirement, reason, name = title.split()
        yield case(requirement, name, reason, colours=3, board=2, table=placed, placement=placement)
