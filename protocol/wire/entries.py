"""What a seat signs: entries, resignations and seals (spec/record.md)."""

import struct
from dataclasses import dataclass
from typing import Self

from toprench.protocol.crypto.hashing import hash32
from toprench.protocol.crypto.signing import SIGNATURE_SIZE, Identity, verifies
from toprench.protocol.errors import Reason, require
from toprench.protocol.wire import limits
from toprench.protocol.wire.header import Header

_ENVELOPE = struct.Struct(f">I32sB{SIGNATURE_SIZE}s")


def _signed_by(header: Header, seat: int, signature: bytes, message: bytes) -> bool:
    return seat < len(header.seats) and verifies(header.seats[seat].key, signature, message)


@dataclass(frozen=True, slots=True)
class Entry:
    """A fixed envelope around an opaque body. Before entry 0 comes the match id."""

    number: int
    previous: bytes
    seat: int
    signature: bytes
    body: bytes

    @classmethod
    def sign(
        cls,
        header: Header,
        identity: Identity,
        number: int,
        previous: bytes,
        seat: int,
        body: bytes,
    ) -> Self:
        signature = identity.sign(cls(number, previous, seat, b"", body).hash(header))
        return cls(number, previous, seat, signature, body)

    def hash(self, header: Header) -> bytes:
        """What is signed and linked to. It leaves out the signature, so that two signatures on
        one content are one entry."""
        return hash32("entry", header.match_id, self.number, self.previous, self.seat, self.body)

    def is_signed(self, header: Header) -> bool:
        return _signed_by(header, self.seat, self.signature, self.hash(header))

    def encode(self) -> bytes:
        return _ENVELOPE.pack(self.number, self.previous, self.seat, self.signature) + self.body

    @classmethod
    def decode(cls, data: bytes) -> Self:
        require(_ENVELOPE.size <= len(data) <= limits.ENTRY, Reason.BAD_ENVELOPE)
        number, previous, seat, signature = _ENVELOPE.unpack_from(data)
        require(number < limits.ENTRIES, Reason.BAD_ENVELOPE)
        return cls(number, previous, seat, signature, data[_ENVELOPE.size :])


@dataclass(frozen=True)
class _SeatSignature:
    """A seat's number and its signature, on something that the reader knows already."""

    seat: int
    signature: bytes

    def encode(self) -> bytes:
        return bytes([self.seat]) + self.signature

    @classmethod
    def decode(cls, data: bytes) -> Self:
        require(len(data) == 1 + SIGNATURE_SIZE, Reason.BAD_FIELD)
        return cls(data[0], data[1:])


class Resignation(_SeatSignature):
    """A seat's word that it gives up a match."""

    @classmethod
    def sign(cls, header: Header, identity: Identity, seat: int) -> Self:
        return cls(seat, identity.sign(hash32("resign", header.match_id, seat)))

    @classmethod
    def read(cls, data: bytes, header: Header) -> Self:
        """Decode one that is not on the chain, and check its signature."""
        resignation = cls.decode(data)
        require(resignation.is_signed(header), Reason.BAD_SIGNATURE)
        return resignation

    def is_signed(self, header: Header) -> bool:
        message = hash32("resign", header.match_id, self.seat)
        return _signed_by(header, self.seat, self.signature, message)


class Seal(_SeatSignature):
    """A seat's word that the complete chain which it holds has this count and this head."""

    @classmethod
    def sign(cls, header: Header, identity: Identity, seat: int, count: int, head: bytes) -> Self:
        return cls(seat, identity.sign(hash32("seal", header.match_id, seat, count, head)))

    def is_signed(self, header: Header, count: int, head: bytes) -> bool:
        message = hash32("seal", header.match_id, self.seat, count, head)
        return _signed_by(header, self.seat, self.signature, message)
