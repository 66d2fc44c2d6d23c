import pytest

from tests.protocol.games.staging import in_order, new_game, place, play, refusal, tile, tiles
from toprench.protocol import Reason, Simulation, events


def test_a_tile_that_fits_must_be_placed_and_any_other_is_set_aside():
    simulation = Simulation(new_game("basic", 3, 1), in_order(tiles("BC DE CB")))
    game = simulation.game
    assert simulation.view(1).moves() == [place("BC", 0, 0, 0)]
    play(simulation, "place BC")
    assert simulation.events[2:] == [
        events.TurnedUp(2, tile("DE")),
        events.SetAside(2, tile("DE")),
        events.TurnedUp(0, tile("CB")),
    ]
    assert (game.turn, game.face_up, game.aside) == (0, tile("CB"), tiles("DE"))
    assert {move.put[0].cell for move in simulation.view(0).moves()} == {(-1, 0), (1, 0), (0, 1)}
    assert refusal(simulation, "pass") is Reason.BAD_MOVE
    assert refusal(simulation, "place CC") is Reason.TILE_NOT_HELD


@pytest.mark.parametrize(("name", "seats"), [("basic", 2), ("solitaire", 1)])
def test_the_game_ends_with_the_bag_and_nobody_wins(name, seats):
    simulation = Simulation(new_game(name, seats, colours=3), list.reverse)
    while simulation.due is not None:
        simulation.choose(simulation.view(simulation.due).moves()[0])
    game = simulation.game
    assert (game.bag_left, len(game.table.placed) + len(game.aside)) == (0, 9)
    assert game.result == events.GameOver((), (0,) * seats)
