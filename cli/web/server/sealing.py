"""The computer's end of a link's cryptography. The browser's is static/link/sealing.js.

Each end sends a fresh X25519 key. HKDF-SHA256 turns the shared secret and both public keys into
a key for each direction, and a binding that names this link alone. A request is a counter of 8
bytes and a ChaCha20-Poly1305 box whose nonce is that counter. Its answer is a box under the other
key, with the same nonce. A counter is taken once, so neither key meets a nonce twice.
"""

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

_LABEL = b"toprench link 1"
_COUNTER_BYTES = 8
# A poll and an order can overtake each other. A counter this far behind the highest is refused.
_WINDOW = 64


class BadSeal(Exception):
    """The bytes are forged, damaged or replayed."""


class Sealing:
    """The keys of one link. They are never stored."""

    def __init__(self, page_key: bytes) -> None:
        """Raises `BadSeal` for a key of the wrong length or of low order."""
        private = X25519PrivateKey.generate()
        self.public_key = private.public_key().public_bytes_raw()
        try:
            shared = private.exchange(X25519PublicKey.from_public_bytes(page_key))
        except ValueError as error:
            raise BadSeal from error
        keys = HKDF(SHA256(), 96, salt=_LABEL, info=page_key + self.public_key).derive(shared)
        self._from_page = ChaCha20Poly1305(keys[:32])
        self._to_page = ChaCha20Poly1305(keys[32:64])
        self.binding = keys[64:]
        self._recent: set[int] = set()
        self._lowest = 0

    def open(self, request: bytes) -> tuple[int, bytes]:
        """A request's counter and contents. Raises `BadSeal`."""
        counter = int.from_bytes(request[:_COUNTER_BYTES])
        if counter < self._lowest or counter in self._recent:
            raise BadSeal
        try:
            contents = self._from_page.decrypt(_nonce(counter), request[_COUNTER_BYTES:], None)
        except InvalidTag as error:
            raise BadSeal from error
        self._lowest = max(self._lowest, counter - _WINDOW)
        self._recent = {each for each in (*self._recent, counter) if each >= self._lowest}
        return counter, contents

    def seal(self, counter: int, answer: bytes) -> bytes:
        """Call it at most once for each request that was opened."""
        return self._to_page.encrypt(_nonce(counter), answer, None)


def _nonce(counter: int) -> bytes:
    return counter.to_bytes(12)
