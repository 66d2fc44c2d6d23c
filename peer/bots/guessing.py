"""Toprench at each level."""

from random import Random

from toprench.peer.bots.fits import Fits
from toprench.protocol.games.toprench import PLACES, Guess, Toprench


def easy(game: Toprench, hand: object, rng: Random) -> Guess:
    """A few pieces of a secret that fits, and more of them as the game goes on."""
    answers = game.guesses[game.turn]
    fits = Fits(answers)
    (order,) = fits.sample(1, rng)
    count = PLACES if len(fits) == 1 else min(PLACES, 2 + len(answers) // 2)
    filled = rng.sample(range(PLACES), count)
    return Guess(tuple(colour if place in filled else None for place, colour in enumerate(order)))


def normal(game: Toprench, hand: object, rng: Random) -> Guess:
    """The random-fit player: any secret that fits every answer."""
    return Guess(Fits(game.guesses[game.turn]).sample(1, rng)[0])
