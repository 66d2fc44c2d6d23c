"""The messages of a connection (spec/connection.md). Unknown types and fields are ignored."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import ClassVar, TypeVar

from toprench.protocol.crypto.group import Point
from toprench.protocol.crypto.signing import SIGNATURE_SIZE
from toprench.protocol.errors import Reason, require
from toprench.protocol.text import clean_text
from toprench.protocol.wire import limits
from toprench.protocol.wire.encoding import (
    as_bytes,
    as_int,
    as_list,
    as_map,
    as_point,
    as_text,
    decode,
    encode,
)

ID_SIZE = 16
TAG_SIZE = 32


class Message:
    type: ClassVar[str]

    def encode(self) -> bytes:
        return encode({"type": self.type, **vars(self)})


@dataclass(frozen=True)
class Hello(Message):
    """The joiner's preamble. `mode` is "join", or "resume" with the match's `handle`."""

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
    seat: int
    header: bytes
    signature: bytes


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
class Ping(Message):
    type = "ping"


@dataclass(frozen=True)
class Pong(Message):
    type = "pong"


@dataclass(frozen=True)
class Bye(Message):
    """`reason` is "leave", "declined", "unsupported", "rejected" or "protocol".

    `detail` is the reason code for the last three.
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


_word = _text(limits.NAME)
_READERS: Mapping[type[Message], Mapping[str, Callable[[object], object]]] = {
    Hello: {"versions": _versions, "mode": as_text, "nonce": _sized(ID_SIZE), "handle": as_bytes},
    Welcome: {"versions": _versions, "table": _sized(ID_SIZE), "nonce": _sized(ID_SIZE)},
    Refuse: {"reason": _word, "versions": _versions},
    Share: {"point": as_point},
    Confirm: {"tag": _sized(TAG_SIZE)},
    Introduce: {"seat": _seat, "header": as_bytes, "signature": _sized(SIGNATURE_SIZE)},
    Sync: {"count": lambda value: as_int(value, 0, limits.ENTRIES), "head": _sized(32)},
    Append: {"entry": as_bytes},
    Resign: {"resignation": as_bytes},
    Done: {"head": _sized(32)},
    Chat: {"seat": _seat, "text": _text(limits.CHAT)},
    Rematch: {"seat": _seat},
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
    return kind(**{name: read(fields.get(name)) for name, read in _READERS[kind].items()})


M = TypeVar("M", bound=Message)


def expect(message: Message, kind: type[M]) -> M:
    require(isinstance(message, kind), Reason.UNEXPECTED_MESSAGE)
    assert isinstance(message, kind)
    return message
