"""CPace on ristretto255 with SHA-512, initiator and responder (draft-irtf-cfrg-cpace-21).

The draft fixes how its inputs are framed, so this module does not use `hashing`.
"""

import hashlib

from toprench.protocol.crypto.group import IDENTITY, Point, from_uniform, mul
from toprench.protocol.errors import Reason, require

_DSI = b"CPaceRistretto255"
_HASH_BLOCK = 128


def _lv_cat(*parts: bytes) -> bytes:
    joined = bytearray()
    for part in parts:
        length = len(part)
        while length >= 0x80:
            joined.append(length & 0x7F | 0x80)
            length >>= 7
        joined.append(length)
        joined += part
    return bytes(joined)


def generator(password: bytes, channel: bytes, session: bytes) -> Point:
    padding = bytes(max(0, _HASH_BLOCK - 1 - len(_lv_cat(_DSI, password))))
    return from_uniform(hashlib.sha512(_lv_cat(_DSI, password, padding, channel, session)).digest())


def shared_point(secret: int, other: Point) -> Point:
    point = mul(secret, other)
    require(point != IDENTITY, Reason.BAD_POINT)
    return point


def session_key(
    session: bytes, shared: Point, initiator: tuple[Point, bytes], responder: tuple[Point, bytes]
) -> bytes:
    """The draft's ISK. Each party is its share and its associated data."""
    return hashlib.sha512(_lv_cat(_DSI + b"_ISK", session, shared, *initiator, *responder)).digest()
