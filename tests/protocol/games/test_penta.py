import random

import pytest

from tests.protocol.games.staging import at, new_game, play, refusal, stacked, tile, verbs
from tests.support import random_choice
from toprench.protocol import Move, Reason, Simulation, events

# Neither hand has an A or a B.
STUCK = ["CD DC CE EC DE", "FG GF FH HF GH"]


@pytest.mark.parametrize("name", ["penta", "tabu"])
def test_hands_are_dealt_from_the_starter_and_the_next_tile_starts_the_table(name):
    simulation = Simulation(new_game(name, seats=3, first=1), lambda bag: None)
    game = simulation.game
    assert game.hands == [[2, 5, 8, 11, 14], [0, 3, 6, 9, 12], [1, 4, 7, 10, 13]]
    assert list(game.table.placed.values()) == [at("BG", 0, 0, 0)]
    assert (game.turn, game.bag_left) == (1, 65)


def test_you_must_place_if_you_can():
    simulation = stacked("penta", ["AC DC CE EC DE", STUCK[1]], "AB")
    assert verbs(simulation) == {"place"}
    assert refusal(simulation, "draw") is Reason.TILE_FITS
    assert refusal(simulation, "pass") is refusal(simulation, "keep") is Reason.NOT_NOW
    assert refusal(simulation, "place AD") is Reason.TILE_NOT_HELD


@pytest.mark.parametrize(("choice", "left"), [("place AI", 5), ("keep", 6)])
def test_a_drawn_tile_may_be_placed_or_kept(choice, left):
    simulation = stacked("penta", STUCK, "AB AI")
    assert verbs(simulation) == {"draw"}
    play(simulation, "draw")
    assert verbs(simulation) == {"place", "keep"}
    assert refusal(simulation, "draw") is Reason.NOT_NOW
    play(simulation, choice)
    assert (len(simulation.hand(0)), simulation.due) == (left, 1)


def test_a_draw_tells_only_that_nothing_fitted():
    simulation = stacked("penta", STUCK, "AB II")
    play(simulation, "draw")
    game = simulation.game
    assert simulation.events[-1] == events.Drew(0, None, 11)
    assert [len(game.candidates(slot)) for slot in game.hands[0]] == [49] * 5 + [80]
    assert simulation.view(0).moves() == [Move("keep")]


def test_an_open_draw_is_glimpsed_until_the_next_move():
    simulation = stacked("penta", STUCK, "AB II", open_draws=True)
    assert list(simulation.game.shown) == [10]
    play(simulation, "draw")
    assert simulation.view(1).game.glimpsed == [events.Drew(0, tile("II"), 11)]
    play(simulation, "keep")
    assert simulation.view(1).game.glimpsed == []


def test_the_last_tile_wins_and_scores_are_the_tiles_left():
    simulation = stacked(
        "penta", ["CB CD ED EF FI", "GH HG GG HH JK"], "AB KJ JJ KK LL", colours=12
    )
    for name in ("CB", "CD", "ED", "EF"):
        play(simulation, f"place {name}", "draw", "keep")
    play(simulation, "place FI")
    assert simulation.game.result == events.GameOver((0,), (0, 9))


def test_with_an_empty_bag_a_seat_that_cannot_place_passes():
    hands = ["BB BC CB CC BD", "DB CD DC DD AB", "BA AC CA AD DA"]
    simulation = stacked("penta", hands, "AA", colours=4)
    assert verbs(simulation) == {"pass"}
    assert refusal(simulation, "draw") is Reason.NOT_NOW
    play(simulation, "pass")
    assert simulation.events[-1] == events.Passed(0)
    assert refusal(simulation, "pass") is Reason.TILE_FITS


@pytest.mark.parametrize("name", ["penta", "tabu"])
def test_the_game_is_blocked_as_soon_as_no_tile_off_the_table_fits(name):
    blocked = 0
    for seed in range(10):
        rng = random.Random(seed)
        simulation = Simulation(new_game(name, board=2), rng.shuffle)
        game = simulation.game
        while simulation.due is not None:
            assert game.table.placements(set(game.tiles).difference(game.table.tiles()))
            simulation.choose(random_choice(simulation.view(simulation.due), rng))
        sizes = tuple(map(len, game.hands))
        fewest = tuple(seat for seat in (0, 1) if sizes[seat] == min(sizes))
        assert game.result == events.GameOver(fewest, sizes)
        if all(sizes) and game.bag_left:
            assert not game.table.fitting()
            blocked += 1
    assert blocked
