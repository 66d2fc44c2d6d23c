"""Signing what a seat says beside the chain, so that the host can relay it (spec/table.md)."""

from toprench.protocol.crypto.hashing import hash32
from toprench.protocol.crypto.signing import Identity, PublicKey, verifies
from toprench.protocol.wire.header import Header
from toprench.protocol.wire.messages import Remark, Say


def _hash(header: Header, seat: int, counter: int, kind: str, data: bytes) -> bytes:
    return hash32("say", header.match_id, seat, counter, kind, data)


def sign_saying(
    header: Header, identity: Identity, seat: int, counter: int, kind: str, data: bytes
) -> Say:
    """`counter` is above that of all that this seat has said in this match."""
    return Say(seat, counter, kind, data, identity.sign(_hash(header, seat, counter, kind, data)))


def is_signed(header: Header, said: Say) -> bool:
    if said.seat >= len(header.seats):
        return False
    signed = _hash(header, said.seat, said.counter, said.kind, said.data)
    return verifies(header.seats[said.seat].key, said.signature, signed)


def _remark_hash(offer: Header, key: bytes, counter: int, text: str) -> bytes:
    return hash32("remark", offer.match_id, key, counter, text)


def sign_remark(offer: Header, identity: Identity, counter: int, text: str) -> Remark:
    """`counter` is above that of all that this key has said under this offer."""
    signature = identity.sign(_remark_hash(offer, identity.key, counter, text))
    return Remark(identity.key, counter, text, signature)


def is_signed_remark(offer: Header, remark: Remark) -> bool:
    """The caller checks that the key has a seat, and so is a sound one."""
    signed = _remark_hash(offer, remark.key, remark.counter, remark.text)
    return verifies(PublicKey(remark.key), remark.signature, signed)
