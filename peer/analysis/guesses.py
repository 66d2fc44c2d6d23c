"""What each Toprench guess was worth, from exact counts of the orders that fit.

An answer's *progress* is log2(before / after) / 2.63, plus 1 if the guess solved the secret. The
divisor makes a whole game come to the strong bot's mean number of guesses. A guess's worth is its
mean progress over all the orders before, as a share of the bot's, so it does not depend on the
answer that came. Neither worth nor luck counts the race for gold.

The bot's search is seeded. It also plays for gold and for the win, so a player's guess may expect
fewer orders than the bot's own.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import factorial, log2
from random import Random
from typing import Literal, NamedTuple

from toprench.peer.analysis.notebook import told_of
from toprench.peer.bots.toprench import strong_among
from toprench.peer.bots.toprench_fits import Fits
from toprench.peer.bots.toprench_splitting import SAMPLE
from toprench.protocol.games.events import Guessed
from toprench.protocol.games.toprench import PLACES, Guess, Toprench

ALL_ORDERS = factorial(PLACES)
# The strong bot needs about 9.3 guesses, and the last of them only names the order that is left.
_BITS_A_GUESS = log2(ALL_ORDERS) / 8.3
# The share of its search that the bot makes while it has only a sample of the orders to go by.
_EARLY_EFFORT = 0.25

Grade = Literal["best", "good", "weak", "poor", "missed"]
# The least share of the bot's progress for each grade.
_GRADES: Sequence[tuple[float, Grade]] = ((0.95, "best"), (0.8, "good"), (0.5, "weak"))


@dataclass(frozen=True)
class ReviewedGuess:
    """One guess with its answer, beside the guess that the strong bot would have made.

    `before` and `after` count the orders that fit the seat's answers. `possible` says that the
    guess was one of those before. `expected` is the mean of `after` over those as the secret.
    `worth`, from 0 to 1, is the guess's share of the progress that the bot's could expect.
    `luck` is how many guesses the answer saved, against an average answer to that guess.
    """

    guessed: Guessed
    before: int
    after: int
    possible: bool
    expected: float
    best: Guess
    best_expected: float
    worth: float
    luck: float

    @property
    def solved(self) -> bool:
        return self.guessed.hits == PLACES

    @property
    def grade(self) -> Grade:
        """It is "missed" where one order was left, and the guess was another."""
        if self.before == 1 and not self.possible:
            return "missed"
        return next((grade for least, grade in _GRADES if self.worth >= least), "poor")


class Forecast(NamedTuple):
    """What a guess can expect: orders left, a chance to solve, and progress in guesses."""

    expected: float
    chance: float
    progress: float


def orders_left(answers: Sequence[Guessed]) -> int:
    """How many of the 3,628,800 orders would have given these answers."""
    return len(Fits(answers))


def contradicted(guess: Guess, answers: Sequence[Guessed]) -> int | None:
    """The index of the first answer that the pieces of this guess cannot all be right with.

    Each answer is taken alone, so a guess with gaps may pass and still be part of no order.
    """
    return next((at for at, answer in enumerate(answers) if _conflict(guess, answer)), None)


def _conflict(guess: Guess, answer: Guessed) -> bool:
    # The answer's pieces that the guess repeats, and those that could still go in its gaps.
    pieces = Guess(answer.guess).pieces()
    same = [piece for piece in pieces if guess.places[piece[0]] == piece[1]]
    spare = [(p, c) for p, c in pieces if guess.places[p] is None and c not in guess.places]
    for piece in pieces:
        right = told_of(answer, piece)
        if right is not None and piece not in spare and right != (piece in same):
            return True
    return not len(same) <= answer.hits <= len(same) + len(spare)


def forecast(fits: Fits, guess: Guess, game: Toprench) -> Forecast:
    """For the seat on turn, whose answers so far leave `fits`."""
    sizes = fits.split(guess, positions=game.options.feedback == "positions")
    count = len(fits)
    possible = None not in guess.places and contradicted(guess, game.guesses[game.turn]) is None
    bits = sum(size * log2(count / size) for size in sizes) / count
    chance = possible / count
    expected = sum(size * size for size in sizes) / count
    return Forecast(expected, chance, bits / _BITS_A_GUESS + chance)


def review_guesses(game: Toprench) -> Iterator[ReviewedGuess]:
    """Review every answered guess of a game, in the order of play.

    The same game always gets the same review. A guess takes up to a tenth of a second.
    """
    then = Toprench(game.options, game.seats, game.first)
    fits = [Fits([])] * game.seats
    for count in range(sum(map(len, game.guesses))):
        seat = then.turn
        guessed = game.guesses[seat][len(then.guesses[seat])]
        after = Fits([*then.guesses[seat], guessed])
        yield _review(guessed, then, fits[seat], len(after), Random(count))
        fits[seat] = after
        then.guesses[seat].append(guessed)
        then.turn = then.after(seat)


def _review(guessed: Guessed, game: Toprench, fits: Fits, after: int, rng: Random) -> ReviewedGuess:
    guess = Guess(guessed.guess)
    before = len(fits)
    made = forecast(fits, guess, game)
    if before == ALL_ORDERS and None not in guess.places:
        # At first, every full guess is as good as any other.
        best = guess
    else:
        best = strong_among(fits, game, rng, _EARLY_EFFORT if before > SAMPLE else 1)
    bots = made if best == guess else forecast(fits, best, game)
    progress = log2(before / after) / _BITS_A_GUESS + (guessed.hits == PLACES)
    return ReviewedGuess(
        guessed,
        before,
        after,
        possible=made.chance > 0,
        expected=made.expected,
        best=best,
        best_expected=bots.expected,
        worth=1.0 if made.progress >= bots.progress else made.progress / bots.progress,
        luck=progress - made.progress,
    )


@dataclass(frozen=True)
class Performance:
    """One seat's reviewed guesses in one game, summed up. Its guesses are numbered from 1."""

    guesses: Sequence[ReviewedGuess]

    @property
    def skill(self) -> float:
        """The mean worth of the guesses, from 0 to 1."""
        return 1 - self.wasted / len(self.guesses) if self.guesses else 0.0

    @property
    def wasted(self) -> float:
        """How many guesses the strong bot's choices could have expected to save."""
        return sum(1 - guess.worth for guess in self.guesses)

    @property
    def luck(self) -> float:
        """How many guesses the answers saved, or cost if it is negative."""
        return sum(guess.luck for guess in self.guesses)

    @property
    def costliest(self) -> int | None:
        """The first guess of least worth, if that was weak or worse."""
        worst = min(self.guesses, key=lambda guess: guess.worth, default=None)
        if worst is None or worst.grade in ("best", "good"):
            return None
        return self.guesses.index(worst) + 1

    @property
    def gold(self) -> int | None:
        """The guess that first hit gold."""
        return next((n for n, guess in enumerate(self.guesses, 1) if guess.guessed.gold), None)

    @property
    def certain(self) -> int | None:
        """The guess whose answer left one order."""
        return next((n for n, guess in enumerate(self.guesses, 1) if guess.after == 1), None)

    @property
    def solved(self) -> bool:
        return bool(self.guesses) and self.guesses[-1].solved


def performances(reviewed: Sequence[ReviewedGuess]) -> list[Performance]:
    """One for each of the two seats of a game."""
    return [Performance([g for g in reviewed if g.guessed.seat == seat]) for seat in range(2)]
