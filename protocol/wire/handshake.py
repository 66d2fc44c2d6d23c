"""From a join code to keys, and from keys to a signed header (spec/connection.md).

joiner: hello                 host: welcome, share
joiner: share, confirm        host: confirm          (sealed from here on)
host:   introduce (offer)     joiner: introduce (header)
"""

import hmac
from dataclasses import dataclass, field
from enum import Enum

from cryptography.hazmat.primitives.hashes import SHA512
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from toprench.protocol.crypto import cpace
from toprench.protocol.crypto.group import Point, mul, reduce_scalar
from toprench.protocol.crypto.hashing import hash32, transcript
from toprench.protocol.crypto.signing import Identity, decode_key, verifies
from toprench.protocol.errors import Reason, require
from toprench.protocol.text import clean_text
from toprench.protocol.wire import limits
from toprench.protocol.wire.header import VERSION, Header, Seat
from toprench.protocol.wire.messages import ID_SIZE, Confirm, Introduce, Share, Sit

VERSIONS = (VERSION,)
# What this program lists when it introduces itself (spec/table.md).
FEATURES = ("table", "continues", "next", "clock", "return", "rename", "bench")
_CHANNEL = b"toprench/1"


class Role(Enum):
    """An end of a connection: the one that listens, or the one that dials. It is never a seat."""

    HOST = "host"
    JOINER = "joiner"

    @property
    def other(self) -> "Role":
        return Role.JOINER if self is Role.HOST else Role.HOST


@dataclass(frozen=True)
class Keys:
    """What one end derives from CPace's key."""

    role: Role
    session_key: bytes = field(repr=False)

    def derive(self, label: str) -> bytes:
        return HKDF(SHA512(), 32, salt=None, info=transcript(label)).derive(self.session_key)

    def confirmation(self) -> Confirm:
        """The host sends its own only after `check` has passed."""
        return Confirm(self.derive(f"{self.role.value}-tag"))

    def check(self, confirm: Confirm) -> None:
        expected = self.derive(f"{self.role.other.value}-tag")
        require(hmac.compare_digest(confirm.tag, expected), Reason.WRONG_CODE)

    def frame_keys(self) -> tuple[bytes, bytes]:
        """For sending, and for receiving."""
        return self.derive(f"{self.role.value}-key"), self.derive(f"{self.role.other.value}-key")

    def reconnect_secret(self, header: Header) -> bytes:
        """The password of every later connection for a match that began on this one."""
        return hash32("reconnect-secret", self.derive("reconnect"), header.match_id)

    def _introduction(self, seat: int, header: Header) -> bytes:
        return hash32("handshake", self.derive("binding"), seat, header.data)

    def watch_secret(self) -> bytes:
        """A spectator's password for every later connection, whichever match is being played."""
        return hash32("watch-secret", self.derive("reconnect"))

    def return_secret(self) -> bytes:
        """A joiner's password for coming back to a lobby, until it has a match."""
        return hash32("return-secret", self.derive("reconnect"))

    def introduce(
        self, identity: Identity, seat: int, header: Header, features: tuple[str, ...] = ()
    ) -> Introduce:
        signature = identity.sign(self._introduction(seat, header))
        return Introduce(seat, header.data, signature, features)

    def _sitting(self, offer: Header, name: str, key: bytes, nonce: bytes) -> bytes:
        return hash32("sit", self.derive("binding"), offer.data, name, key, nonce)

    def sit(self, identity: Identity, seat: Seat, offer: Header, features: tuple[str, ...]) -> Sit:
        """A joiner's answer to the offer of a table."""
        name = clean_text(seat.name, limits.NAME)
        signature = identity.sign(self._sitting(offer, name, seat.key, seat.nonce))
        return Sit(offer.match_id, name, seat.key, seat.nonce, signature, features)

    def read_sit(self, message: Sit, offer: Header) -> Seat:
        """The seat that a joiner signed for this offer, on this connection."""
        key = decode_key(message.key)
        signed = self._sitting(offer, message.name, key, message.nonce)
        require(verifies(key, message.signature, signed), Reason.BAD_INTRODUCTION)
        return Seat(clean_text(message.name, limits.NAME) or "?", key, message.nonce)

    def read_introduction(self, message: Introduce, seat: int, *, offer: bool = False) -> Header:
        """The header that `seat` signed. The caller checks that it is the one that it expects."""
        header = Header.decode(message.header, offer=offer)
        require(message.seat == seat < len(header.seats), Reason.BAD_INTRODUCTION)
        signed = self._introduction(seat, header)
        require(
            verifies(header.seats[seat].key, message.signature, signed), Reason.BAD_INTRODUCTION
        )
        return header


class KeyExchange:
    """One run of CPace. `hello` and `welcome` are payloads as sent; `random` is 64 fresh bytes."""

    def __init__(
        self, role: Role, password: bytes, hello: bytes, welcome: bytes, random: bytes
    ) -> None:
        self._role = role
        self._session = hash32("session", hello, welcome)
        self._secret = reduce_scalar(random)
        self.share = Share(mul(self._secret, cpace.generator(password, _CHANNEL, self._session)))

    def finish(self, other: Share) -> Keys:
        shared = cpace.shared_point(self._secret, other.point)
        parties: list[tuple[Point, bytes]] = [(self.share.point, b""), (other.point, b"")]
        host, joiner = parties if self._role is Role.HOST else parties[::-1]
        return Keys(self._role, cpace.session_key(self._session, shared, host, joiner))


def reconnect_handle(secret: bytes) -> bytes:
    """A public name for a match that waits to be resumed."""
    return hash32("reconnect-handle", secret)[:ID_SIZE]
