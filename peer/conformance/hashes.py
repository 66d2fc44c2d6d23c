"""What a table adds to the signatures, worked out from the spec and not by our client's code."""

from toprench.peer.conformance.findings import Mismatch, Note, message_note
from toprench.peer.staging.chain import Chain
from toprench.peer.staging.fields import body_of
from toprench.protocol.crypto.hashing import hash32
from toprench.protocol.crypto.signing import verifies
from toprench.protocol.wire import messages as m
from toprench.protocol.wire.handshake import Keys
from toprench.protocol.wire.header import Header


def sit_hash(keys: Keys, offer: Header, name: str, key: bytes, nonce: bytes) -> bytes:
    """What a `sit` on this connection signs."""
    return hash32("sit", keys.derive("binding"), offer.data, name, key, nonce)


def watch_secret(keys: Keys) -> bytes:
    """The password with which a spectator redials."""
    return hash32("watch-secret", keys.derive("reconnect"))


def return_secret(keys: Keys) -> bytes:
    """The password with which a joiner comes back to a lobby."""
    return hash32("return-secret", keys.derive("reconnect"))


def _seal_hash(chain: Chain, seat: int) -> bytes:
    return hash32("seal", chain.header.match_id, seat, len(chain.entries), chain.head())


def seal(chain: Chain, seat: int) -> m.Sealed:
    """This seat's seal on the chain as it stands, complete or not."""
    return m.Sealed(bytes([seat]) + chain.identities[seat].sign(_seal_hash(chain, seat)))


def sealer(chain: Chain, message: m.Sealed) -> int:
    """The seat whose seal this is. A wrong seal fails the case."""
    signature = message.seal[1:]
    for number, seat in enumerate(chain.header.seats):
        fits = message.seal[:1] == bytes([number]) and len(signature) == 64
        if fits and verifies(seat.key, signature, _seal_hash(chain, number)):
            return number
    raise Mismatch(Note("right-seal"), message_note(type="seal", seal=message.seal))


def say(chain: Chain, seat: int, counter: int, data: bytes, kind: str = "chat") -> m.Say:
    signed = hash32("say", chain.header.match_id, seat, counter, kind, data)
    return m.Say(seat, counter, kind, data, chain.identities[seat].sign(signed))


def check_digits(chain: Chain) -> str:
    """Those of a table whose coin flip is over."""
    seats = len(chain.header.seats)
    salts = [body_of(entry)["salt"] for entry in chain.entries[seats : 2 * seats]]
    number = int.from_bytes(hash32("check", chain.header.match_id, *salts))
    return f"{number % 1_000_000:06}"
