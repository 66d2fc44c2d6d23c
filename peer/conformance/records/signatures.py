"""Ed25519 at its edges (SIG-1 and SIG-2), made without any arithmetic on the curve."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from toprench.peer.staging.dice import Dice
from toprench.peer.staging.fields import flipped
from toprench.protocol.crypto.group import ORDER
from toprench.protocol.crypto.signing import Identity

_P = 2**255 - 19
_Y8 = 0x05FC536D880238B13933C6D305ACDFD5F098EFF289F4C345B027B2C28F95E826
_SIGN = 2**255


def _bytes(number: int) -> bytes:
    return number.to_bytes(32, "little")


BAD_KEYS = {
    "neutral": _bytes(1),
    "neutral-with-sign": _bytes(1 + _SIGN),
    "of-order-2": _bytes(_P - 1),
    "of-order-4": _bytes(0),
    "of-order-4-with-sign": _bytes(_SIGN),
    "of-order-8": _bytes(_Y8),
    "of-order-8-with-sign": _bytes(_Y8 + _SIGN),
    "of-order-8-negated": _bytes(_P - _Y8),
    "y-is-p": _bytes(_P),
    "y-above-p": _bytes(_P + 3),
}
OFF_CURVE = _bytes(2)


def _scalar(secret: bytes) -> int:
    """The secret scalar, pruned as in RFC 8032, section 5.1.5."""
    hashed = int.from_bytes(hashlib.sha512(secret).digest()[:32], "little")
    return ((hashed % 2**254) & ~7) | 2**254


def _challenge(commitment: bytes, key: bytes, message: bytes) -> int:
    return int.from_bytes(hashlib.sha512(commitment + key + message).digest(), "little") % ORDER


def _plain_key(secret: bytes) -> bytes:
    return Identity(secret).key


def _mixed_key(secret: bytes) -> bytes:
    """Adding the point of order 2 negates both coordinates."""
    sign, y = divmod(int.from_bytes(Identity(secret).key, "little"), _SIGN)
    return _bytes(_P - y + (1 - sign) * _SIGN)


def _honest(secret: bytes, message: bytes) -> bytes:
    return Identity(secret).sign(message)


def _unreduced(secret: bytes, message: bytes) -> bytes:
    signature = _honest(secret, message)
    return signature[:32] + _bytes(int.from_bytes(signature[32:], "little") + ORDER)


def nonce_zero(commitment: bytes) -> Callable[[bytes, bytes], bytes]:
    """S·B − k·A is the neutral point, so the cofactor would hide any R of small order."""

    def sign(secret: bytes, message: bytes) -> bytes:
        challenge = _challenge(commitment, _plain_key(secret), message)
        return commitment + _bytes(challenge * _scalar(secret) % ORDER)

    return sign


def _mixed(parity: int) -> Callable[[bytes, bytes], bytes]:
    """Under `_mixed_key`, the equation holds just when k is even."""

    def sign(secret: bytes, message: bytes) -> bytes:
        for attempt in count():
            nonce = Dice(f"nonce {attempt}").randbytes(32)
            challenge = _challenge(_plain_key(nonce), _mixed_key(secret), message)
            if challenge % 2 == parity:
                break
        return _plain_key(nonce) + _bytes((_scalar(nonce) + challenge * _scalar(secret)) % ORDER)

    return sign


@dataclass(frozen=True)
class Edge:
    """An odd signature, and whether the spec calls it valid.

    `key` takes a signing secret, and `sign` takes that and a message.
    """

    name: str
    valid: bool
    sign: Callable[[bytes, bytes], bytes]
    key: Callable[[bytes], bytes] = _plain_key
    in_kit: bool = False


EDGES = (
    Edge("r-neutral", True, nonce_zero(_bytes(1)), in_kit=True),
    Edge("mixed-order-key", True, _mixed(0), _mixed_key, in_kit=True),
    Edge("mixed-order-key-needs-cofactor", False, _mixed(1), _mixed_key, in_kit=True),
    Edge("r-needs-cofactor", False, nonce_zero(_bytes(_Y8)), in_kit=True),
    Edge("r-not-reduced", False, nonce_zero(_bytes(_P + 1))),
    Edge("r-neutral-with-sign", False, nonce_zero(_bytes(1 + _SIGN))),
    Edge("s-not-reduced", False, _unreduced, in_kit=True),
    Edge("s-changed", False, lambda secret, message: flipped(_honest(secret, message), 32)),
    Edge("other-message", False, lambda secret, message: _honest(secret, flipped(message))),
    Edge("key-off-curve", False, _honest, lambda secret: OFF_CURVE),
)
