import random

import pytest

from tests.protocol.games.checker import check_tile_game, mentions
from tests.support import random_choice
from toprench.protocol import GAMES, Guess, Move, Simulation, TileGame, Toprench, register

OTHER_OPTIONS = {"colours": 6, "board": 2, "open-draws": True, "limbo-shape": "fan"}
SEATED = [(name, seats) for name, rules in GAMES.items() for seats in rules.seat_counts]


@pytest.mark.parametrize(("name", "seats"), SEATED)
def test_random_play_keeps_the_promises_of_every_game(name, seats):
    rules = GAMES[name]
    if issubclass(rules, TileGame):
        others = {key: value for key, value in OTHER_OPTIONS.items() if key in rules.option_names}
        check_tile_game(rules, {}, seats, seed=seats)
        check_tile_game(rules, others, seats, seed=seats + 10)
    else:
        check_toprench({}, seats)
        check_toprench({"feedback": "positions", "equal-turns": True}, seats)


def check_toprench(given, seats):
    rng = random.Random(seats)
    game = Toprench(Toprench.configure(given), seats, 1)
    simulation = Simulation(game, rng.shuffle)
    while (seat := simulation.due) is not None:
        assert len(simulation.events) < 200 * seats
        view, other = simulation.view(seat), simulation.view(game.after(seat))
        assert mentions(view) <= {simulation.secrets.get(seat)}
        choice = random_choice(view, rng)
        assert view.allows(choice) and not other.allows(choice) and not view.allows(Move("draw"))
        if view.wants == "move" and rng.random() < 0.05:
            choice = Guess(simulation.secrets[game.after(seat)].order)
        simulation.choose(choice)
    assert game.solved and set(game.result.winners) <= set(game.solved)


def test_the_games_and_their_seats():
    assert list(GAMES["solitaire"].seat_counts) == [1]
    for name in ("toprench", "basic", "penta", "tabu", "guerra", "limbo"):
        assert list(GAMES[name].seat_counts) == [2, 3, 4, 5, 6]


def test_a_name_is_registered_once():
    class Impostor(TileGame):
        name = "penta"

    penta = GAMES["penta"]
    with pytest.raises(ValueError, match="already"):
        register(Impostor)
    assert register(penta) is penta is GAMES["penta"]


class Leaky(GAMES["penta"]):
    def play(self, move, claim, slots):
        self.rumour = self.tiles[-1]
        return super().play(move, claim, slots)


class Forgetful(GAMES["penta"]):
    def moves(self, hand):
        return super().moves(hand)[:1]


class Wasteful(GAMES["penta"]):
    def acted(self):
        self.bag_left -= 1
        super().acted()


@pytest.mark.parametrize("rules", [Leaky, Forgetful, Wasteful])
def test_the_checker_notices_broken_rules(rules):
    with pytest.raises(AssertionError):
        check_tile_game(rules, {}, 2, seed=2)
