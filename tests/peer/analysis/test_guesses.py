"""Reviews of Toprench guesses, against brute force and against known numbers."""

from collections import Counter
from itertools import permutations
from math import comb, factorial
from random import Random

import pytest

from tests.peer.analysis.guessing import SECRET, answers_to, game_of, only, scattered
from toprench.peer import orders_left, review_guesses
from toprench.peer.analysis.guesses import Performance, contradicted
from toprench.peer.analysis.race import gold_standing
from toprench.peer.bots.toprench_fits import Fits
from toprench.protocol import Guess

SWAPPED = (*SECRET[:8], 0, 8)


def answer(secret, guess, feedback):
    right = tuple(a == b for a, b in zip(secret, guess, strict=True))
    return right if feedback == "positions" else (sum(right), right[secret.index(9)])


def orders_with(known):
    """Every order that has these pieces."""
    spare = [colour for colour in range(10) if colour not in known]
    for rest in map(iter, permutations(spare)):
        yield tuple(next(rest) if colour is None else colour for colour in known)


def expected(orders, guess, feedback):
    sizes = Counter(answer(order, guess, feedback) for order in orders).values()
    return sum(size * size for size in sizes) / len(orders)


@pytest.mark.parametrize("feedback", ["count", "positions"])
@pytest.mark.parametrize("known", [(0, 4, 8), (1, 2, 6, 7)])
def test_every_figure_is_that_of_brute_force(feedback, known):
    rng = Random(sum(known))
    guesses = [only(*known), *(scattered(rng, count) for count in (10, 3, 9, 10)), SWAPPED, SECRET]
    # The other seat is soon left with one order, which keeps its review short.
    turns = [turn for guess in guesses for turn in (guess, only(*range(9)))][:-1]
    first, *later = list(review_guesses(game_of(*turns, feedback=feedback)))[::2]
    orders = list(orders_with(only(*known)))
    assert (first.before, first.after, first.possible) == (factorial(10), len(orders), False)
    for reviewed, guess in zip(later, guesses[1:], strict=True):
        assert (reviewed.before, reviewed.possible) == (len(orders), guess in orders)
        assert reviewed.expected == expected(orders, guess, feedback)
        assert reviewed.best_expected == expected(orders, reviewed.best.places, feedback)
        given = answer(SECRET, guess, feedback)
        orders = [order for order in orders if answer(order, guess, feedback) == given]
        assert reviewed.after == len(orders)
    assert orders == [SECRET]


def derangements(count):
    return sum((-1) ** k * factorial(count) // factorial(k) for k in range(count + 1))


def test_a_first_guess_splits_all_orders_as_the_derangement_numbers_say():
    # Of the other nine pieces `right` are right, and gold is either right or among the wrong.
    sizes = [
        comb(9, right) * derangements(wrong - right) for right in range(10) for wrong in (9, 10)
    ]
    assert sorted(Fits([]).split(Guess(SECRET), positions=False)) == sorted(filter(None, sizes))
    sizes = [derangements(10 - right) for right in range(11) for _ in range(comb(10, right))]
    assert sorted(Fits([]).split(Guess(SECRET), positions=True)) == sorted(filter(None, sizes))
    assert Fits([]).having((7, 9)) == factorial(9) == orders_left(answers_to(only(6)))


@pytest.mark.parametrize("feedback", ["count", "positions"])
def test_a_contradiction_is_found_in_a_whole_guess_and_never_in_part_of_a_possible_one(feedback):
    rng = Random(1)
    answers = answers_to(only(0, 1, 2, 3, 5), scattered(rng), scattered(rng, 7), feedback=feedback)
    verdicts = set()
    for order in orders_with(only(0, 1, 2, 3, 5)):
        fits = all(
            answer(order, given.guess, feedback) == answer(SECRET, given.guess, feedback)
            for given in answers
        )
        verdicts.add(fits)
        assert (contradicted(Guess(order), answers) is None) == fits
        part = only(*rng.sample(range(10), rng.randint(1, 9)), order=order)
        assert not fits or contradicted(Guess(part), answers) is None
    assert verdicts == {True, False}


def test_a_few_pieces_can_contradict_an_answer():
    answers = answers_to(only(8, 9, order=SWAPPED), only(6), only(0, 1))
    assert contradicted(Guess(only(9, order=SWAPPED)), answers) == 0
    assert contradicted(Guess((9, *[None] * 9)), answers) == 1
    assert contradicted(Guess((None, 3, *[None] * 8)), answers) == 2


def test_skill_is_told_from_luck():
    eight = only(*range(8))
    reviewed = list(review_guesses(game_of(eight, eight, SWAPPED, eight, SWAPPED, SECRET)))
    ana, ben = Performance(reviewed[::2]), Performance(reviewed[1::2])
    # Of two orders, Ana tried the wrong one, and then did so again. Ben wasted a turn, and hit.
    assert [guess.grade for guess in ana.guesses[1:]] == ["best", "missed"]
    assert [guess.luck for guess in ana.guesses[1:]] == pytest.approx([-0.5, 0])
    assert [guess.grade for guess in ben.guesses[1:]] == ["poor", "best"]
    assert [guess.luck for guess in ben.guesses[1:]] == pytest.approx([0, 0.5])
    assert (ana.costliest, ana.certain, ana.gold, ana.solved) == (3, 2, 1, False)
    assert (ben.costliest, ben.solved) == (2, True)


def test_a_review_is_the_same_each_time():
    game = game_of(only(0, 1, 2, 3, 4, 5), only(*range(9)), SWAPPED)
    assert list(review_guesses(game)) == list(review_guesses(game))


@pytest.mark.parametrize(
    ("places", "equal_turns", "standings"),
    [
        ([0, 0], False, ["open", "open"]),
        ([6], False, ["ours", "theirs"]),
        ([6, 6], False, ["ours", "theirs"]),
        ([6], True, ["ours", "sharable"]),
        ([6, 6], True, ["shared", "shared"]),
        ([6, 0, 6], True, ["ours", "theirs"]),
        ([0, 6], True, ["theirs", "ours"]),
    ],
)
def test_what_gold_leaves_to_play_for(places, equal_turns, standings):
    game = game_of(*map(only, places), equal_turns=equal_turns)
    assert [gold_standing(game, seat) for seat in (0, 1)] == standings
