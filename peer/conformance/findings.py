"""What a case expected and what it got. Protocol values are shown as they are, in no language."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Literal, NamedTuple

from toprench.protocol.errors import Fault
from toprench.protocol.wire.encoding import decode
from toprench.protocol.wire.entries import Entry

FindingKind = Literal[
    "command", "line", "message", "bytes", "record", "event", "exit", "connection", "no-connection",
    "closed", "silence", "flood", "junk", "events-only", "fault", "right-entry",
    "unreadable", "within", "control", "no-control", "fresh", "repeated", "solved", "unsolved",
    "needs-game", "needs-listed", "no-resume", "not-this", "right-seal",
    "match-over", "cannot-start",
]  # fmt: skip

_MOST_ITEMS = 10
_MOST_CHARACTERS = 400
_MOST_DEPTH = 8
_MOST_BYTES = 8
_MOST_UNREADABLE_BYTES = 64


class Note(NamedTuple):
    """A thing that was sent, expected or seen.

    The command has a phrase for each `kind`, into which `detail` goes.
    """

    kind: FindingKind
    detail: str = ""


class Mismatch(Exception):
    """The case has failed."""

    def __init__(self, expected: Note, got: Note) -> None:
        super().__init__(expected, got)
        self.expected = expected
        self.got = got


class Skip(Exception):
    """The case is about something optional that the client lacks."""

    def __init__(self, why: Note) -> None:
        super().__init__(why)
        self.why = why


def _brief(value: object, depth: int) -> str:
    if isinstance(value, bytes):
        return f"<{_hex_start(value, _MOST_BYTES)}>"
    if isinstance(value, dict):
        pairs = (f"{json.dumps(k)[1:-1]}: {_brief(v, depth + 1)}" for k, v in value.items())
        return "{" + _first_few(pairs, len(value), depth) + "}"
    if isinstance(value, list | tuple):
        items = (_brief(item, depth + 1) for item in value)
        return "[" + _first_few(items, len(value), depth) + "]"
    return json.dumps(value, default=str)


def _hex_start(data: bytes, most: int) -> str:
    return data.hex() if len(data) <= most else f"{data[:most].hex()}..{len(data)}"


def _first_few(parts: Iterable[str], count: int, depth: int) -> str:
    most = _MOST_ITEMS if depth < _MOST_DEPTH else 0
    shown = list(islice(parts, most))
    if count > most:
        shown.append(f"..{count}")
    return ", ".join(shown)


def brief(value: object) -> str:
    """One line of printable ASCII. Long bytes and lists end with their length."""
    text = _brief(value, 0).replace("\x7f", "\\u007f")
    return text if len(text) <= _MOST_CHARACTERS else text[:_MOST_CHARACTERS] + ".."


def opened(data: bytes) -> object:
    """The value that these bytes encode; if there is none, their first bytes in hex."""
    try:
        return decode(data)
    except Fault:
        return "0x" + _hex_start(data, _MOST_UNREADABLE_BYTES)


def opened_entry(data: bytes) -> object:
    with suppress(Fault):
        entry = Entry.decode(data)
        return {"number": entry.number, "seat": entry.seat, "body": opened(entry.body)}
    return data


def payload_note(payload: bytes) -> Note:
    fields = opened(payload)
    if not isinstance(fields, dict):
        return Note("message", brief(fields))
    if isinstance(fields.get("entry"), bytes):
        fields["entry"] = opened_entry(fields["entry"])
    type_first = sorted(fields.items(), key=lambda pair: pair[0] != "type")
    return Note("message", brief(dict(type_first)))


def message_note(**fields: object) -> Note:
    return Note("message", brief(fields))


def event_note(name: str, /, **fields: object) -> Note:
    return Note("event", brief({"event": name, **fields}))


def fault_note(fault: Fault) -> Note:
    return Note("fault", f"{fault.reason} ({fault.reason.requirement})")


@contextmanager
def reading(message_type: str) -> Iterator[None]:
    """A `Fault` in this block is in the client's message of this type, and fails the case."""
    try:
        yield
    except Fault as fault:
        raise Mismatch(message_note(type=message_type), fault_note(fault)) from fault


def silence_note(seconds: float) -> Note:
    return Note("silence", f"{seconds:g}")
