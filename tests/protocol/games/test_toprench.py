import pytest

from tests.protocol.games.staging import new_game, refusal
from toprench.protocol import Guess, IllegalMove, Reason, Secret, Simulation, Toprench

# The published example: VR | NA | AM | VI | AÑ | AZ | D | NE | B | R
PUBLISHED = (3, 1, 2, 6, 5, 4, 9, 7, 8, 0)
_ = None
GUESSES = {
    "miss": Guess((9, _, _, _, _, _, _, _, _, _)),
    "gold": Guess((_, _, _, _, _, _, 9, _, _, _)),
    "solve": Guess(PUBLISHED),
}


def played(guesses="", seats=2, first=0, **options):
    simulation = Simulation(new_game("toprench", seats, first, **options), None)
    for choice in [Secret(PUBLISHED)] * seats + [GUESSES[name] for name in guesses.split()]:
        simulation.choose(choice)
    return simulation


@pytest.mark.parametrize(
    ("places", "hits", "gold", "right"),
    [
        (GUESSES["miss"].places, 0, False, []),
        (GUESSES["gold"].places, 1, True, [6]),
        ((3, _, _, _, _, _, _, _, _, _), 1, False, [0]),
        ((0, 1, 2, 3, 4, 5, 6, 7, 8, 9), 4, False, [1, 2, 7, 8]),
        ((3, _, 1, _, _, _, 9, _, _, 0), 3, True, [0, 6, 9]),
        (PUBLISHED, 10, True, range(10)),
    ],
)
def test_answers_against_the_published_secret(places, hits, gold, right):
    marks = tuple(place in right for place in range(10))
    for feedback, positions in (("count", None), ("positions", marks)):
        simulation = played(feedback=feedback)
        simulation.choose(Guess(places))
        answer = simulation.events[0]
        assert (answer.hits, answer.gold, answer.positions) == (hits, gold, positions)


def test_each_seat_guesses_the_secret_of_the_next():
    simulation = Simulation(new_game("toprench", 3, 2), None)
    orders = [PUBLISHED, PUBLISHED[::-1], tuple(range(10))]
    for seat in (2, 0, 1):
        simulation.choose(Secret(orders[seat]))
    simulation.choose(Guess(PUBLISHED))
    assert simulation.game.result.scores == (0, 0, 1)


@pytest.mark.parametrize(
    "places", [(_,) * 10, (1, 1) + (_,) * 8, (10,) + (_,) * 9, (-1,) + (_,) * 9, (1,), (_,) * 11]
)
def test_wrong_guesses(places):
    with pytest.raises(IllegalMove, match="bad-guess"):
        Guess(places)


@pytest.mark.parametrize("order", [(0,) * 10, tuple(range(9)), tuple(range(1, 11))])
def test_wrong_secrets(order):
    with pytest.raises(IllegalMove, match="not-a-permutation"):
        Secret(order)


def test_secrets_come_first_and_once():
    assert refusal(Simulation(new_game("toprench"), None), GUESSES["miss"]) is Reason.NOT_NOW
    assert refusal(played(), Secret(PUBLISHED)) is Reason.NOT_NOW
    assert refusal(played("solve"), GUESSES["miss"]) is Reason.NOT_NOW


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize(
    ("equal_turns", "guesses", "winner"),
    [
        (False, "solve", "starter"),
        (False, "miss solve", "other"),
        (False, "gold gold solve", "starter"),
        (False, "gold solve", None),
        (False, "miss gold solve", None),
        (False, "gold gold miss solve", None),
        (True, "solve miss", "starter"),
        (True, "solve gold", "starter"),
        (True, "solve solve", None),
        (True, "gold solve", "other"),
        (True, "gold miss solve solve", "starter"),
        (True, "miss gold solve solve", "other"),
        (True, "gold gold solve solve", None),
        (True, "gold gold gold solve", "other"),
        (True, "gold miss gold solve", None),
        (True, "miss gold solve miss", None),
    ],
)
def test_a_win_takes_both_objectives(first, equal_turns, guesses, winner):
    result = played(guesses, first=first, equal_turns=equal_turns).game.result
    winners = {"starter": (first,), "other": (1 - first,), None: ()}[winner]
    assert result.winners == winners
    assert result.scores == (int(0 in winners), int(1 in winners))


@pytest.mark.parametrize("equal_turns", [False, True])
def test_two_hundred_guesses_each_make_a_draw(equal_turns):
    simulation = played("gold " + "miss " * 398, first=1, equal_turns=equal_turns)
    assert simulation.due == 0
    simulation.choose(GUESSES["miss"])
    assert (simulation.game.result.winners, simulation.game.result.scores) == ((), (0, 0))
    assert played("miss " * 399 + "solve", equal_turns=equal_turns).game.result.winners == (1,)


@pytest.mark.parametrize(
    ("games", "totals", "count", "winners"),
    [
        (1, (0, 0), 1, None),
        (1, (0, 1), 4, (1,)),
        (3, (2, 2), 99, None),
        (3, (3, 2), 5, (0,)),
        (3, (1, 2), 100, (1,)),
        (3, (2, 2), 100, ()),
    ],
)
def test_a_match_lasts_until_enough_wins_or_a_hundred_games(games, totals, count, winners):
    assert Toprench.match_winners(Toprench.configure({"games": games}), totals, count) == winners
