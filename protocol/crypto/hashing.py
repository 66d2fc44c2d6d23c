"""The one way to hash: a label, then fields, each with its length (spec/encoding.md)."""

import hashlib
import hmac
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count, islice

from toprench.protocol.crypto.group import Point, from_uniform, reduce_scalar

Field = bytes | int | str
_PREFIX = "toprench/1/"
_INTEGER_LENGTH = (8).to_bytes(4)


def _prefixed(value: Field) -> bytes:
    if isinstance(value, bytes):
        return len(value).to_bytes(4) + value
    if isinstance(value, int):
        return _INTEGER_LENGTH + value.to_bytes(8)
    return _prefixed(value.encode())


def transcript(label: str, fields: Iterable[Field] = ()) -> bytes:
    return b"".join(map(_prefixed, (_PREFIX + label, *fields)))


def hash32(label: str, *fields: Field) -> bytes:
    return hashlib.sha256(transcript(label, fields)).digest()


def hash64(label: str, *fields: Field) -> bytes:
    return hashlib.sha512(transcript(label, fields)).digest()


def hash_to_scalar(label: str, *fields: Field) -> int:
    return reduce_scalar(hash64(label, *fields))


def hash_to_point(label: str, *fields: Field) -> Point:
    return from_uniform(hash64(label, *fields))


def prf(key: bytes, label: str, *fields: Field) -> bytes:
    return hmac.digest(key, transcript(label, fields), "sha512")


def prf_series(key: bytes, label: str, *fields: Field) -> Iterator[bytes]:
    """`prf(key, label, index, *fields)` from index 0 on. Keying it once halves the time."""
    keyed = hmac.new(key, transcript(label), "sha512")
    rest = b"".join(map(_prefixed, fields))
    for index in count():
        mac = keyed.copy()
        mac.update(_prefixed(index) + rest)
        yield mac.digest()


@dataclass(frozen=True, slots=True)
class Context:
    """Where a proof stands: in which match, after which entry, and by which seat."""

    match_id: bytes
    previous: bytes
    seat: int

    def fields(self) -> tuple[Field, ...]:
        return self.match_id, self.previous, self.seat


@dataclass(frozen=True, slots=True)
class Randomness:
    """The secret values that a seat first uses in the entry after `previous`."""

    seed: bytes = field(repr=False)
    previous: bytes

    def wide(self, label: str, index: int = 0) -> bytes:
        return prf(self.seed, label, index, self.previous)

    def scalar(self, label: str, index: int = 0) -> int:
        return reduce_scalar(self.wide(label, index))

    def scalars(self, label: str, size: int) -> list[int]:
        return list(map(reduce_scalar, islice(prf_series(self.seed, label, self.previous), size)))

    def below(self, bound: int, label: str, index: int = 0) -> int:
        # With 512 bits, the bias of the remainder is far too small to observe.
        return int.from_bytes(self.wide(label, index), "little") % bound

    def permutation(self, label: str, size: int) -> list[int]:
        order = list(range(size))
        for last in range(size - 1, 0, -1):
            other = self.below(last + 1, label, last)
            order[last], order[other] = order[other], order[last]
        return order
