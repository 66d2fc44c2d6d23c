"""Each check of the rules refuses a move that every other check would let through."""

import pytest

from tests.protocol.helpers import fault
from toprench.protocol import (
    GAMES,
    Cell,
    Guess,
    IllegalMove,
    Move,
    Placement,
    Reason,
    Secret,
    Simulation,
    Table,
    Tile,
    register,
)
from toprench.protocol.games.tiles import board_cells

ORDER = tuple(range(10))


def tiles(names):
    return [Tile(*(ord(letter) - ord("A") for letter in name)) for name in names.split()]


def stacked(game, first="", second="", then="", **options):
    """Seat 0 starts, with these hands dealt and these tiles next in the bag."""
    top = [tile for pair in zip(tiles(first), tiles(second), strict=True) for tile in pair]
    top += tiles(then)
    rules = GAMES[game]
    return Simulation(
        rules(rules.configure(options), 2, 0),
        lambda bag: bag.sort(key=lambda tile: top.index(tile) if tile in top else len(top)),
    )


def refused(simulation, choice, reason):
    with fault(reason, IllegalMove):
        simulation.choose(choice)


def place(simulation, name):
    return Move("place", put=(simulation.game.table.placements(tiles(name))[0],))


@pytest.mark.parametrize("order", [ORDER[1:], (*ORDER, 0), (1, *ORDER[1:]), (10, *ORDER[1:])])
def test_a_secret_has_each_colour_once(order):
    with fault(Reason.NOT_A_PERMUTATION, IllegalMove):
        Secret(order)


@pytest.mark.parametrize("places", [ORDER[1:], (None,) * 10, (1, *ORDER[1:]), (10, *ORDER[1:])])
def test_a_guess_has_ten_places_and_one_to_ten_colours(places):
    with fault(Reason.BAD_GUESS, IllegalMove):
        Guess(places)


def test_a_simulation_takes_each_choice_in_its_time_and_game():
    toprench, guerra = stacked("toprench"), stacked("guerra")
    for _ in range(2):
        refused(toprench, Guess(ORDER), Reason.NOT_NOW)
        toprench.choose(Secret(ORDER))
    refused(toprench, Secret(ORDER), Reason.NOT_NOW)
    refused(toprench, Move("draw"), Reason.BAD_MOVE)
    refused(guerra, Guess(ORDER), Reason.BAD_MOVE)
    toprench.choose(Guess(ORDER))
    refused(toprench, Guess(ORDER), Reason.NOT_NOW)


def test_no_move_while_a_tile_is_being_drawn_or_after_the_end():
    ended, dealing = stacked("guerra"), stacked("guerra")
    while ended.due is not None:
        ended.choose(Move("draw"))
    dealing.game.turn_up(0)
    for simulation in ended, dealing:
        with fault(Reason.NOT_NOW, IllegalMove):
            simulation.game.check(Move("draw"))


def test_the_board_is_a_hexagon():
    rows = [[cell.x for cell in board_cells(2) if cell.y == y] for y in range(-2, 2)]
    assert rows == [list(range(-reach, reach + 1)) for reach in (2, 3, 3, 2)]
    table = Table(3, 2)
    for x, y in (0, 0), (1, 0), (1, -1), (0, 1), (1, 1):
        table = table.place(Placement(Tile(0, 0), Cell(x, y), 0))
    assert set(table.free) == {(-1, 0), (2, 0), (0, -1), (2, -1), (-1, 1), (2, 1)}


def test_the_basic_game_places_the_tile_that_is_face_up():
    game = stacked("basic", then="AB AC")
    game.choose(place(game, "AB"))
    refused(game, place(game, "AD"), Reason.TILE_NOT_HELD)
    refused(game, Move("place", put=(Placement(*tiles("AC"), Cell(1, 0), 0),)), Reason.NO_MATCH)
    game.choose(place(game, "AC"))


def test_penta_allows_one_draw_and_only_tiles_in_hand():
    game = stacked("penta", "CC CD DC DD CE", "EE EF FE FF EG", "AB GG")
    refused(game, place(game, "AC"), Reason.TILE_NOT_HELD)
    game.choose(Move("draw"))
    refused(game, Move("draw"), Reason.NOT_NOW)


def test_a_taboo_forbids_either_half_and_changes_once_a_turn():
    game = stacked("tabu", "CC AC CA DD DE", "EE EF FE FF EG", "AB GG")
    double, other = tiles("CC DD")
    refused(game, Move("lift", double), Reason.BAD_TABOO)
    game.choose(Move("taboo", double))
    refused(game, Move("lift", double), Reason.BAD_TABOO)
    for name in "AC", "CA":
        refused(game, place(game, name), Reason.TABOO_COLOUR)
    refused(game, Move("end"), Reason.NOT_NOW)
    game.choose(Move("draw"))
    refused(game, Move("taboo", other), Reason.NOT_NOW)
    game.choose(Move("keep"))
    refused(game, Move("draw"), Reason.NOT_NOW)
    game.choose(Move("end"))
    refused(game, Move("lift", double), Reason.BAD_TABOO)


def limbo(**options):
    return stacked("limbo", "AB AA CA AC AD", "EE EF FE FF EG", "DA BA", **options)


def chain(game, size, keeps):
    """`size` of the mover's tiles that join by the basic rule, on cells that satisfy `keeps`."""

    def grow(table, spare):
        if len(table.placed) == size:
            if keeps(list(table.placed)):
                yield tuple(table.placed.values())
            return
        for placement in table.placements(spare):
            yield from grow(table.place(placement), spare - {placement.tile})

    return next(grow(Table(9, None), set(game.hand(0))))


def share_a_corner(cells):
    return bool(set.intersection(*(set(cell.corners()) for cell in cells)))


def test_a_limbo_has_four_to_six_different_tiles_and_comes_once_a_turn():
    game = limbo()
    seven = chain(game, 7, bool)
    refused(game, Move("lay", put=seven), Reason.BAD_LIMBO)
    refused(game, Move("lay", put=seven[:3]), Reason.BAD_LIMBO)
    same = tuple(Placement(Tile(0, 0), Cell(x, 0), 0) for x in range(4))
    refused(game, Move("lay", put=same), Reason.TILE_NOT_HELD)
    game.choose(Move("lay", put=seven[:4]))
    refused(game, Move("add", put=seven[4:5], target=0), Reason.NOT_NOW)
    game.choose(Move("give", seven[4].tile))
    for target in -1, 1:
        refused(game, Move("add", put=seven[4:5], target=target), Reason.BAD_LIMBO)
    game.choose(Move("add", put=seven[4:5], target=0))


def test_only_the_fan_option_needs_a_shared_corner():
    fan = Move("lay", put=chain(limbo(), 4, share_a_corner))
    strip = Move("lay", put=chain(limbo(), 4, lambda cells: not share_a_corner(cells)))
    fans, anything = limbo(**{"limbo-shape": "fan"}).view(0), limbo().view(0)
    assert [fans.allows(fan), fans.allows(strip), anything.allows(strip)] == [True, False, True]


def test_a_limbo_is_offered_only_if_it_can_be_finished():
    none = stacked("limbo", "AB CD EF GH II", "EE EG FE FF GG", "BA DC")
    assert {move.verb for move in none.view(0).moves()} == {"give"}
    assert {move.verb for move in limbo().view(0).moves()} == {"give", "lay"}


def test_a_name_belongs_to_one_game():
    assert register(GAMES["penta"]) is GAMES["penta"]
    with pytest.raises(ValueError, match="already"):
        register(type("Other", (GAMES["penta"],), {}))
