from tests.protocol.games.staging import in_order, new_game, play, tiles
from toprench.protocol import Simulation, events


def drawn(order, count):
    simulation = Simulation(new_game("guerra", colours=3), in_order(tiles(order)))
    play(simulation, *["draw"] * count)
    return simulation


def test_only_the_tile_just_before_counts_and_the_new_tile_stays():
    assert drawn("AA BB AC CB", 3).game.pile == tiles("AA BB AC")
    simulation = drawn("AA BB AC CB", 4)
    assert simulation.events[-1] == events.Took(1, 3)
    assert simulation.game.taken == [[], tiles("AA BB AC")]
    assert simulation.game.pile == tiles("CB")


def test_most_tiles_win_and_the_last_pile_is_nobodys():
    game = drawn("AA BB AC CB BC CA BA AB CC", 9).game
    assert game.pile == tiles("AB CC")
    assert game.result == events.GameOver((1,), (2, 5))


def test_equal_scores_share_the_win():
    assert drawn("AA AB BA BB BC CB CC CA AC", 9).game.result == events.GameOver((0, 1), (4, 4))
