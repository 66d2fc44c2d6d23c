"""The messages of a connection (spec/connection.md). Unknown types and fields are ignored."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple, TypeVar

from toprench.protocol.crypto.group import Point
from toprench.protocol.crypto.signing import (
    KEY_SIZE,
    SIGNATURE_SIZE,
    PublicKey,
    decode_key,
    fingerprint,
)
from toprench.protocol.errors import Reason, require
from toprench.protocol.text import clean_text
from toprench.protocol.wire import limits
from toprench.protocol.wire.encoding import (
    as_bool,
    as_bytes,
    as_int,
    as_list,
    as_map,
    as_point,
    as_text,
    decode,
    encode,
)
from toprench.protocol.wire.header import Seat

ID_SIZE = 16
TAG_SIZE = 32


class Message:
    type: ClassVar[str]
    # The fields that are left out while they are empty or zero.
    optional: ClassVar[tuple[str, ...]] = ()

    def fields(self) -> dict[str, object]:
        given = {name: v for name, v in vars(self).items() if v or name not in self.optional}
        return {"type": self.type, **given}

    def encode(self) -> bytes:
        return encode(self.fields())


@dataclass(frozen=True)
class Hello(Message):
    """The joiner's preamble. `mode` is "join", "watch", or "resume" with the match's `handle`."""

    type = "hello"
    versions: tuple[int, ...]
    mode: str
    nonce: bytes
    handle: bytes = b""


@dataclass(frozen=True)
class Welcome(Message):
    """The host's preamble."""

    type = "welcome"
    versions: tuple[int, ...]
    table: bytes
    nonce: bytes


@dataclass(frozen=True)
class Refuse(Message):
    """`reason` is "version", "mode", "no-match", "busy", "closed" or "wrong-code"."""

    type = "refuse"
    reason: str
    versions: tuple[int, ...]


@dataclass(frozen=True)
class Share(Message):
    type = "share"
    point: Point


@dataclass(frozen=True)
class Confirm(Message):
    type = "confirm"
    tag: bytes


@dataclass(frozen=True)
class Introduce(Message):
    """A seat signs the header, or the offer of one, and this connection."""

    type = "introduce"
    optional = ("features", "heard", "keeper")
    seat: int
    header: bytes
    signature: bytes
    # What the sender can do beyond a match for two.
    features: tuple[str, ...] = ()
    # On resuming: the counter of the last word that the sender took from the receiver's seat.
    heard: int = 0
    # The key of the player whose computer keeps the sender's seat. It is only a claim.
    keeper: bytes = b""


@dataclass(frozen=True)
class Sync(Message):
    type = "sync"
    count: int
    head: bytes


@dataclass(frozen=True)
class Append(Message):
    type = "entry"
    entry: bytes


@dataclass(frozen=True)
class Resign(Message):
    type = "resign"
    resignation: bytes


@dataclass(frozen=True)
class LateResignation(Message):
    """A resignation of a match that the table may have left behind."""

    type = "resigned"
    match: bytes
    resignation: bytes


@dataclass(frozen=True)
class Done(Message):
    """The sender has stored a chain to which nothing more is due."""

    type = "done"
    head: bytes


@dataclass(frozen=True)
class Chat(Message):
    type = "chat"
    seat: int
    text: str


@dataclass(frozen=True)
class Rematch(Message):
    type = "rematch"
    seat: int


@dataclass(frozen=True)
class Offer(Message):
    """The host offers a match to someone who is connected already."""

    type = "offer"
    header: bytes
    signature: bytes


@dataclass(frozen=True)
class Withdraw(Message):
    """The host takes back its last `offer`."""

    type = "withdraw"


@dataclass(frozen=True)
class Sit(Message):
    """A joiner takes a seat at a table. `offer` is the hash of the offer that it answers."""

    type = "sit"
    optional = ("keeper",)
    offer: bytes
    name: str
    key: bytes
    nonce: bytes
    signature: bytes
    features: tuple[str, ...]
    keeper: bytes = b""


@dataclass(frozen=True)
class Stand(Message):
    """A joiner who has sat down asks for the offer again, to sit under another name."""

    type = "stand"


@dataclass(frozen=True)
class Remark(Message):
    """Chat in a lobby, signed by its author for the offer, which the host relays."""

    type = "remark"
    key: bytes
    counter: int
    text: str
    signature: bytes


@dataclass(frozen=True)
class Bench(Message):
    """The host plays this match without the joiner, who watches it and stays for the next."""

    type = "bench"
    header: bytes
    signature: bytes


class Sitter(NamedTuple):
    """Someone in a lobby."""

    name: str
    key: PublicKey
    bot: bool

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.key)


def sitters(seats: Sequence[Seat]) -> tuple[Sitter, ...]:
    """Seats as a lobby shows them."""
    return tuple(Sitter(seat.name, seat.key, seat.bot) for seat in seats)


@dataclass(frozen=True)
class Roster(Message):
    """Who has sat down, by seat. `starts` is the seconds until a start that is planned, or 0."""

    type = "lobby"
    optional = ("absent", "keepers", "code")
    wanted: int
    seats: tuple[Sitter, ...]
    starts: int = 0
    # The seats that are kept for someone whose connection is lost.
    absent: tuple[int, ...] = ()
    # By seat, the `keeper` that it claims, or nothing. It is empty if no seat claims one.
    keepers: tuple[bytes, ...] = ()
    # For a spectator, the digits of the join code, if the host lets spectators sit down.
    code: str = field(default="", repr=False)


@dataclass(frozen=True)
class Sealed(Message):
    type = "seal"
    seal: bytes


@dataclass(frozen=True)
class Say(Message):
    """A seat's signed word, which the host relays: "chat", "wish", or a standing word."""

    type = "say"
    seat: int
    counter: int
    kind: str
    data: bytes
    signature: bytes


@dataclass(frozen=True)
class Presence(Message):
    """The host's word on who is there."""

    type = "presence"
    # The seats that are not connected, and those among them that said goodbye.
    absent: tuple[int, ...]
    left: tuple[int, ...]
    # The seats whose programs keep no clock.
    clockless: tuple[int, ...]
    watchers: int


@dataclass(frozen=True)
class Ping(Message):
    type = "ping"


@dataclass(frozen=True)
class Pong(Message):
    type = "pong"


@dataclass(frozen=True)
class Bye(Message):
    """The last message of a connection.

    `detail` is a reason code where `reason` is "unsupported", "rejected" or "protocol".
    """

    type = "bye"
    reason: str
    detail: str = ""


@dataclass(frozen=True)
class Unknown(Message):
    type = "unknown"


def _sized(size: int) -> Callable[[object], bytes]:
    return lambda value: as_bytes(value, size)


def _text(size: int) -> Callable[[object], str]:
    return lambda value: clean_text(as_text(value, size), size)


def _versions(value: object) -> tuple[int, ...]:
    return tuple(as_int(version, 0, 0xFFFF) for version in as_list(value))


def _seat(value: object) -> int:
    return as_int(value, 0, 0xFF)


def _seats(value: object) -> tuple[int, ...]:
    return tuple(as_int(seat, 0, limits.SEATS - 1) for seat in as_list(value))


def _features(value: object) -> tuple[str, ...]:
    return tuple(as_text(each, limits.NAME) for each in as_list(value))


def _sitter(value: object) -> Sitter:
    name, key, bot = as_list(value, 3)
    return Sitter(_word(name) or "?", decode_key(as_bytes(key, KEY_SIZE)), as_bool(bot))


def _sitters(value: object) -> tuple[Sitter, ...]:
    sitters = as_list(value)
    require(1 <= len(sitters) <= limits.SEATS, Reason.WRONG_LENGTH)
    return tuple(map(_sitter, sitters))


def _keepers(value: object) -> tuple[bytes, ...]:
    keepers = tuple(map(as_bytes, as_list(value)))
    require(all(len(key) in (0, KEY_SIZE) for key in keepers), Reason.BAD_FIELD)
    return keepers


def _said(value: object) -> bytes:
    data = as_bytes(value)
    require(len(data) <= limits.CHAT, Reason.BAD_FIELD)
    return data


_word = _text(limits.NAME)
_signature = _sized(SIGNATURE_SIZE)
_READERS: Mapping[type[Message], Mapping[str, Callable[[object], object]]] = {
    Hello: {"versions": _versions, "mode": as_text, "nonce": _sized(ID_SIZE), "handle": as_bytes},
    Welcome: {"versions": _versions, "table": _sized(ID_SIZE), "nonce": _sized(ID_SIZE)},
    Refuse: {"reason": _word, "versions": _versions},
    Share: {"point": as_point},
    Confirm: {"tag": _sized(TAG_SIZE)},
    Introduce: {
        "seat": _seat,
        "header": as_bytes,
        "signature": _signature,
        "features": _features,
        "heard": lambda value: as_int(value, 0, limits.COUNTER),
        "keeper": _sized(KEY_SIZE),
    },
    Sync: {"count": lambda value: as_int(value, 0, limits.ENTRIES), "head": _sized(32)},
    Append: {"entry": as_bytes},
    Resign: {"resignation": as_bytes},
    LateResignation: {"match": _sized(32), "resignation": as_bytes},
    Done: {"head": _sized(32)},
    Chat: {"seat": _seat, "text": _text(limits.CHAT)},
    Rematch: {"seat": _seat},
    Offer: {"header": as_bytes, "signature": _signature},
    Withdraw: {},
    Sit: {
        "offer": _sized(32),
        # It is signed as sent, and cleaned only when it enters a seat.
        "name": lambda value: as_text(value, limits.NAME),
        "key": _sized(KEY_SIZE),
        "nonce": _sized(32),
        "signature": _signature,
        "features": _features,
        "keeper": _sized(KEY_SIZE),
    },
    Stand: {},
    Remark: {
        "key": _sized(KEY_SIZE),
        "counter": lambda value: as_int(value, 1, limits.COUNTER),
        "text": lambda value: as_text(value, limits.CHAT),
        "signature": _signature,
    },
    Bench: {"header": as_bytes, "signature": _signature},
    Roster: {
        "wanted": lambda value: as_int(value, 2, limits.SEATS),
        "seats": _sitters,
        "starts": lambda value: as_int(value, 0, 3600),
        "absent": _seats,
        "keepers": _keepers,
        "code": _word,
    },
    Sealed: {"seal": as_bytes},
    Say: {
        "seat": _seat,
        "counter": lambda value: as_int(value, 1, limits.COUNTER),
        "kind": lambda value: as_text(value, limits.NAME),
        "data": _said,
        "signature": _signature,
    },
    Presence: {
        "absent": _seats,
        "left": _seats,
        "clockless": _seats,
        "watchers": lambda value: as_int(value, 0, 0xFFFF),
    },
    Ping: {},
    Pong: {},
    Bye: {"reason": _word, "detail": _word},
}
_TYPES = {kind.type: kind for kind in _READERS}


def decode_message(payload: bytes) -> Message:
    fields = as_map(decode(payload))
    kind = _TYPES.get(as_text(fields.get("type")))
    if kind is None:
        return Unknown()
    given = [name for name in _READERS[kind] if name not in kind.optional or name in fields]
    return kind(**{name: _READERS[kind][name](fields.get(name)) for name in given})


M = TypeVar("M", bound=Message)


def expect(message: Message, kind: type[M]) -> M:
    require(isinstance(message, kind), Reason.UNEXPECTED_MESSAGE)
    assert isinstance(message, kind)
    return message
