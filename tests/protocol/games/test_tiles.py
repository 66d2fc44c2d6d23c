import random

import pytest

from toprench.protocol import Cell, IllegalMove, Placement, Reason, Table, Tile
from toprench.protocol.games.tiles import all_tiles, board_cells, on_board

EXAMPLE = Table(9, 5).place(Placement(Tile(1, 2), Cell(0, 0), 0))


def test_there_is_a_tile_for_each_ordered_pair():
    assert [len(set(all_tiles(n))) for n in (3, 9, 12)] == [9, 81, 144]


def test_the_sides_of_a_tile_turn_with_it():
    assert [[Tile(1, 2).side(side, turn) for side in range(3)] for turn in range(3)] == [
        [(2, 2), (2, 1), (1, 1)],
        [(1, 1), (2, 2), (2, 1)],
        [(2, 1), (1, 1), (2, 2)],
    ]


def test_the_neighbours_of_a_cell():
    assert Cell(3, -1).points_up and not Cell(2, -1).points_up
    assert Cell(3, -1).neighbours() == (((4, -1), 2), ((3, 0), 0), ((2, -1), 1))
    assert Cell(2, -1).neighbours() == (((2, -2), 1), ((3, -1), 2), ((1, -1), 0))


def test_the_example_of_the_basic_rule():
    assert EXAMPLE.takes(Cell(0, 1)) == {Tile(2, 1): (2,)}
    beside = {p.tile for p in EXAMPLE.placements(all_tiles(9)) if p.cell == (1, 0)}
    assert beside == {tile for tile in all_tiles(9) if 2 in tile}
    assert EXAMPLE.fitting() == {t for t in all_tiles(9) if {1, 2} & set(t)} - {Tile(1, 2)}


@pytest.mark.parametrize(
    ("table", "placement", "reason"),
    [
        (Table(9, 5), ((1, 2), (1, 0), 0), Reason.BAD_CELL),
        (Table(9, 5), ((1, 2), (0, 0), 1), Reason.BAD_TURN),
        (EXAMPLE, ((2, 1), (0, 0), 0), Reason.BAD_CELL),
        (EXAMPLE, ((2, 2), (2, 0), 0), Reason.BAD_CELL),
        (EXAMPLE, ((2, 2), (1, 0), 1), Reason.BAD_TURN),
        (EXAMPLE, ((2, 1), (0, 1), 5), Reason.BAD_TURN),
        (EXAMPLE, ((2, 1), (0, 1), 0), Reason.NO_MATCH),
        (EXAMPLE, ((2, 2), (0, 1), 0), Reason.NO_MATCH),
    ],
)
def test_wrong_placements(table, placement, reason):
    tile, cell, turn = placement
    with pytest.raises(IllegalMove) as caught:
        table.place(Placement(Tile(*tile), Cell(*cell), turn))
    assert caught.value.reason is reason


def test_the_board_is_a_hexagon():
    rows = {y: [cell.x for cell in board_cells(2) if cell.y == y] for y in range(-3, 3)}
    wide, narrow = list(range(-3, 4)), list(range(-2, 3))
    assert rows == {-3: [], -2: narrow, -1: wide, 0: wide, 1: narrow, 2: []}
    assert [len(list(board_cells(side))) for side in (5, 12, 20)] == [150, 864, 2400]


def halves(placement):
    """The colour along each half side, by its two ends, from the picture of a tile alone."""
    (a, b), cell, turn = placement
    top, right, left = (cell.corners()[(turn + step) % 3] for step in range(3))
    return {
        (top, right): b, (right, top): b, (right, left): b,
        (top, left): a, (left, top): a, (left, right): a,
    }  # fmt: skip


@pytest.mark.parametrize("seed", range(4))
def test_a_tile_fits_just_where_the_colours_meet_in_the_picture(seed):
    rng, table = random.Random(seed), Table(4, 2).place(Placement(Tile(0, 1), Cell(0, 0), 0))
    nearby = [Cell(x, y) for x in range(-5, 6) for y in range(-3, 3)]
    while spare := set(all_tiles(4)).difference(table.tiles()):
        edges = {half: c for p in table.placed.values() for half, c in halves(p).items()}
        cells = [cell for cell in nearby if cell not in table.placed and on_board(cell, 2)]
        expected = set()
        for p in (Placement(t, cell, r) for t in spare for cell in cells for r in t.turns()):
            if {edges[h] == colour for h, colour in halves(p).items() if h in edges} == {True}:
                expected.add(p)
        assert set(table.placements(spare)) == expected
        if not expected:
            break
        table = table.place(rng.choice(sorted(expected)))
    assert len(table.placed) > 5
