"""Pedersen commitments to a square matrix of bits, and openings of their sums (spec/proofs.md).

Cells are in rows, so cell (i, j) of an n by n matrix has number n*i + j.
"""

from collections.abc import Iterable, Sequence
from functools import cache

from toprench.protocol.crypto.group import ORDER, G, Point, add, mul, sub, total
from toprench.protocol.crypto.hashing import Context, hash_to_point, hash_to_scalar
from toprench.protocol.crypto.sigma import Statement, Witness, logarithm, prove

H = hash_to_point("pedersen")


@cache
def _times_h(value: int) -> Point:
    return mul(value, H)


def blinds_from(salt: bytes, cells: int) -> list[int]:
    return [hash_to_scalar("blind", salt, cell) for cell in range(cells)]


def commit(value: int, blind: int) -> Point:
    return add(mul(blind, G), _times_h(value))


def commit_all(values: Sequence[int], blinds: Sequence[int]) -> list[Point]:
    return [commit(value, blind) for value, blind in zip(values, blinds, strict=True)]


def permutation_bits(order: Sequence[int]) -> list[int]:
    """Row i has its 1 in column `order[i]`."""
    return [int(column == chosen) for chosen in order for column in range(len(order))]


def lines(size: int) -> list[range]:
    """The cells of each row, then of each column."""
    rows = [range(size * row, size * (row + 1)) for row in range(size)]
    return rows + [range(column, size * size, size) for column in range(size)]


def all_bits(cells: Sequence[Point]) -> Statement:
    """Each commitment is to 0 or to 1."""
    return Statement("bits", [[logarithm(c, G), logarithm(sub(c, H), G)] for c in cells])


def prove_bits(
    context: Context,
    cells: Sequence[Point],
    bits: Sequence[int],
    blinds: Sequence[int],
    seed: bytes,
) -> list[int]:
    witnesses = [Witness(bit, [blind]) for bit, blind in zip(bits, blinds, strict=True)]
    return prove(context, all_bits(cells), witnesses, seed)


def opening(blinds: Sequence[int], chosen: Iterable[int]) -> int:
    return sum(blinds[cell] for cell in chosen) % ORDER


def opens(cells: Sequence[Point], chosen: Iterable[int], value: int, blind: int) -> bool:
    """Whether the chosen cells sum to `value`."""
    return total(cells[cell] for cell in chosen) == commit(value, blind)
