"""Legal choices made at random. The vectors depend on the order of their draws."""

from collections.abc import Sequence
from random import Random

from toprench.protocol.games.events import Guessed
from toprench.protocol.games.tonomi import TileGame
from toprench.protocol.games.toprench import PLACES, Guess, Secret, Toprench
from toprench.protocol.games.view import Choice, View


def any_order(rng: Random) -> list[int]:
    """The ten colours, shuffled."""
    return rng.sample(range(PLACES), PLACES)


def improved_guess(answers: Sequence[Guessed], rng: Random) -> Guess:
    """A guess that keeps each place that the last answer called right, and mixes the rest."""
    right: dict[int, int | None] = {}
    if answers:
        last = answers[-1]
        right = {place: last.guess[place] for place, hit in enumerate(last.positions or ()) if hit}
    rest = [colour for colour in any_order(rng) if colour not in right.values()]
    return Guess(tuple(right[place] if place in right else rest.pop() for place in range(PLACES)))


def simple_choice(view: View, rng: Random) -> Choice:
    """A secret, a full guess, or a move of one step. It never lays a limbo."""
    if view.wants == "secret":
        return Secret(tuple(any_order(rng)))
    if isinstance(view.game, Toprench):
        return Guess(tuple(any_order(rng)))
    return rng.choice([move for move in view.moves() if view.allows(move)])


def any_choice(view: View, rng: Random) -> Choice:
    """As `simple_choice`, but it also builds a move of several tiles."""
    if not isinstance(view.game, TileGame):
        return simple_choice(view, rng)
    move = rng.choice(view.moves())
    while longer := view.game.extensions(view.hand, move):
        if view.allows(move) and rng.randrange(2) == 0:
            break
        move = rng.choice(longer)
    return move
