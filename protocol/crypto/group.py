"""ristretto255 (RFC 9496). Scalars are integers; a Point is an encoding known to be valid."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from itertools import islice
from typing import NewType, TypeVar

from toprench.protocol.crypto.sodium import rbcl
from toprench.protocol.crypto.spread import spread
from toprench.protocol.errors import Reason, require

Point = NewType("Point", bytes)
# A sum of multiples of points.
Combination = Sequence[tuple[int, Point]]
Term = TypeVar("Term")

ORDER = 2**252 + 27742317777372353535851937790883648493
SIZE = 32
# A long sum is cut into pieces of so many terms, about a millisecond's work.
_PIECE = 12

_base: Callable[[bytes], Point] = rbcl.crypto_scalarmult_ristretto255_base_allow_scalar_zero
_times: Callable[[bytes, Point], Point] = rbcl.crypto_scalarmult_ristretto255_allow_scalar_zero
add: Callable[[Point, Point], Point] = rbcl.crypto_core_ristretto255_add
sub: Callable[[Point, Point], Point] = rbcl.crypto_core_ristretto255_sub
from_uniform: Callable[[bytes], Point] = rbcl.crypto_core_ristretto255_from_hash


def decode_point(data: bytes) -> Point:
    # libsodium ignores the top bit, which would give every point a second encoding.
    require(len(data) == SIZE and data[-1] < 0x80, Reason.BAD_POINT)
    require(rbcl.crypto_core_ristretto255_is_valid_point(data), Reason.BAD_POINT)
    return Point(data)


def decode_scalar(data: bytes) -> int:
    scalar = int.from_bytes(data, "little")
    require(len(data) == SIZE and scalar < ORDER, Reason.BAD_SCALAR)
    return scalar


def encode_scalar(scalar: int) -> bytes:
    return (scalar % ORDER).to_bytes(SIZE, "little")


def reduce_scalar(wide: bytes) -> int:
    return int.from_bytes(wide, "little") % ORDER


IDENTITY = Point(bytes(SIZE))
G = _base(encode_scalar(1))


def mul(scalar: int, point: Point) -> Point:
    """The time taken depends on the point only where that is G or the identity."""
    if point == G:
        return _base(encode_scalar(scalar))
    return point if point == IDENTITY else _times(encode_scalar(scalar), point)


def total(points: Iterable[Point]) -> Point:
    terms = [point for point in points if point != IDENTITY]
    return reduce(add, terms) if terms else IDENTITY


def _pieces(terms: Sequence[Term]) -> list[Sequence[Term]]:
    return [terms[at : at + _PIECE] for at in range(0, len(terms), _PIECE)]


def long_total(points: Sequence[Point]) -> Point:
    """As `total`, on several cores. An addition costs about a quarter of a multiplication."""
    return total(spread(total, _pieces(points), cost=len(points) // 4))


def _sum(terms: Combination) -> Point:
    return total([mul(scalar, point) for scalar, point in terms])


def evaluate(sums: Sequence[Combination]) -> list[Point]:
    """The value of each sum, worked out on several cores if there is enough to do."""
    cut_sums = [_pieces(terms) for terms in sums]
    pieces = [piece for cut in cut_sums for piece in cut]
    values = iter(spread(_sum, pieces, cost=sum(map(len, sums))))
    return [total(islice(values, len(cut))) for cut in cut_sums]
