"""Every Toprench secret that fits the answers so far, found without listing all 10! of them.

A secret's hits against a guess are the hits of its left half plus those of its right half.
Each half has only 30,240 arrangements, so the two lists are joined on their hits.
"""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from random import Random

from toprench.protocol.games.events import Guessed
from toprench.protocol.games.toprench import GOLD, PLACES, Guess, Piece

ColourOrder = tuple[int, ...]

# One integer holds an arrangement. From its low end: four bits for the colour on each place, a
# bit for each of the hundred pieces, and four bits for its hits against each guess. Adding two
# such integers joins the arrangements.
_FIELD = 4
_PIECES = _FIELD * PLACES
_HITS = _PIECES + PLACES * PLACES
_ALL_COLOURS = (1 << PLACES) - 1
# Enough bits to count all 10! secrets.
_COUNT = 22


class Fits:
    """The secrets that would have given these answers, numbered from 0."""

    def __init__(self, answers: Sequence[Guessed]) -> None:
        pieces = _pieces(answers)
        wanted = sum(answer.hits << (_FIELD * n) for n, answer in enumerate(answers))
        left = _arrangements(pieces[: PLACES // 2])
        right = _arrangements(pieces[PLACES // 2 :])
        # Each left half, with the right halves that complete it.
        self._joins: list[tuple[int, list[int]]] = []
        for colours, halves in left.items():
            # The right halves, by the hits that they need from a left half.
            by_hits: dict[int, list[int]] = {}
            for half in right.get(_ALL_COLOURS ^ colours, ()):
                by_hits.setdefault(wanted - (half >> _HITS), []).append(half)
            for half in halves:
                if rest := by_hits.get(half >> _HITS):
                    self._joins.append((half, rest))
        self._starts = [0, *accumulate(len(rest) for _, rest in self._joins)]

    def __len__(self) -> int:
        return self._starts[-1]

    def __getitem__(self, number: int) -> ColourOrder:
        join = bisect_right(self._starts, number) - 1
        half, rest = self._joins[join]
        whole = half + rest[number - self._starts[join]]
        return tuple([(whole >> shift) & 0b1111 for shift in range(0, _PIECES, _FIELD)])

    def sample(self, most: int, rng: Random) -> list[ColourOrder]:
        """That many different secrets, each as likely as any other; all, if there are fewer."""
        return [self[number] for number in rng.sample(range(len(self)), min(most, len(self)))]

    def having(self, piece: Piece) -> int:
        """How many of the secrets have this piece."""
        bit = _bit(piece)
        return sum(
            sum(bool(half & bit) for half in lefts) * len(rights)
            + sum(bool(half & bit) for half in rights) * len(lefts)
            for lefts, rights in self._blocks
        )

    def split(self, guess: Guess, *, positions: bool) -> list[int]:
        """For each answer that this guess can get, how many of the secrets would give it.

        Each answer has a number, which is the sum of one from each half. A tally of answers is
        an integer with a field for each number, so one product combines two halves' tallies.
        """
        # With `positions` each piece is told apart. Otherwise only gold is, beside the count.
        numbers = {
            piece: 1 << piece[0] if positions else 1 + PLACES * (piece[1] == GOLD)
            for piece in guess.pieces()
        }
        left = _Tallier({p: n for p, n in numbers.items() if p[0] < PLACES // 2})
        right = _Tallier({p: n for p, n in numbers.items() if p[0] >= PLACES // 2})
        tally = sum(left.tally(lefts) * right.tally(rights) for lefts, rights in self._blocks)
        sizes = (tally >> at & (1 << _COUNT) - 1 for at in range(0, tally.bit_length(), _COUNT))
        return [size for size in sizes if size]

    @cached_property
    def _blocks(self) -> list[tuple[list[int], list[int]]]:
        """The joins, as sets of left and right halves in which any left goes with any right."""
        blocks: dict[int, tuple[list[int], list[int]]] = {}
        for half, rest in self._joins:
            blocks.setdefault(rest[0], ([], rest))[0].append(half)
        return list(blocks.values())


class _Tallier:
    """Tallies the answers that halves give to a few pieces, each with its share of the number."""

    def __init__(self, numbers: Mapping[Piece, int]) -> None:
        self._asked = sum(map(_bit, numbers))
        # For each set of these pieces that may be right, a tally of that one answer.
        self._ones = {0: 1}
        for piece, number in numbers.items():
            bit, shift = _bit(piece), _COUNT * number
            self._ones |= {right | bit: one << shift for right, one in self._ones.items()}

    def tally(self, halves: list[int]) -> int:
        ones, asked = self._ones, self._asked
        return sum([ones[half & asked] for half in halves])


def _bit(piece: Piece) -> int:
    place, colour = piece
    return 1 << _PIECES + PLACES * place + colour


def _pieces(answers: Sequence[Guessed]) -> list[dict[int, int]]:
    """For each place, the colours not yet ruled out there, each with its packed integer."""
    pieces = [
        {colour: colour << _FIELD * place | _bit((place, colour)) for colour in range(PLACES)}
        for place in range(PLACES)
    ]
    for number, answer in enumerate(answers):
        for place, colour in enumerate(answer.guess):
            if colour is None:
                continue
            if colour in pieces[place]:
                pieces[place][colour] += 1 << (_HITS + _FIELD * number)
            if answer.positions or colour == GOLD:
                right = answer.positions[place] if answer.positions else answer.gold
                pieces[place] = {c: n for c, n in pieces[place].items() if (c == colour) == right}
    return pieces


def _arrangements(places: Sequence[dict[int, int]]) -> dict[int, list[int]]:
    """Every way to fill these places, by the set of colours used, as a bit mask."""
    found = {0: [0]}
    for pieces in places:
        longer: dict[int, list[int]] = {}
        for used, starts in found.items():
            for colour, piece in pieces.items():
                if not used & (1 << colour):
                    longer.setdefault(used | (1 << colour), []).extend([s + piece for s in starts])
        found = longer
    return found
