"""Ed25519, with the spec's exact rule for what verifies (spec/encoding.md)."""

from functools import lru_cache
from typing import NewType

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from toprench.protocol.crypto.hashing import hash32, prf
from toprench.protocol.errors import Reason, require

PublicKey = NewType("PublicKey", bytes)

KEY_SIZE = 32
SIGNATURE_SIZE = 64

_P = 2**255 - 19
_Y_OF_ORDER_8 = 0x05FC536D880238B13933C6D305ACDFD5F098EFF289F4C345B027B2C28F95E826
_SMALL_ORDER = {0, 1, _P - 1, _Y_OF_ORDER_8, _P - _Y_OF_ORDER_8}


class Identity:
    """A signing key, made from 32 secret random bytes."""

    def __init__(self, secret: bytes) -> None:
        self._secret = secret
        self._private = Ed25519PrivateKey.from_private_bytes(secret)
        self.key = PublicKey(self._private.public_key().public_bytes_raw())

    def sign(self, message: bytes) -> bytes:
        return self._private.sign(message)

    def derived(self, label: str) -> "Identity":
        """Another signing key, always the same for one label. It tells nothing of this one."""
        return Identity(prf(self._secret, "derived-identity", label)[:KEY_SIZE])


def decode_key(data: bytes) -> PublicKey:
    """`cryptography` accepts keys of small order, for which anyone can sign."""
    y = int.from_bytes(data, "little") % 2**255
    require(len(data) == KEY_SIZE and y < _P and y not in _SMALL_ORDER, Reason.BAD_KEY)
    return PublicKey(data)


def verifies(key: PublicKey, signature: bytes, message: bytes) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(key).verify(signature, message)
    except InvalidSignature:
        return False
    return True


@lru_cache(maxsize=256)
def fingerprint(key: PublicKey) -> str:
    """128 bits in eight groups, for people to compare."""
    return hash32("fingerprint", key)[:16].hex("-", 2)
