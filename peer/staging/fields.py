"""Taking encoded maps apart, and changing one thing in them."""

from collections.abc import Callable
from typing import Any

from toprench.protocol.wire.encoding import as_map, decode
from toprench.protocol.wire.entries import Entry

Fields = dict[str, Any]
# Gives a map's fields from the usual ones.
Amend = Callable[[Fields], Fields]
# As `Amend`, but it may give any value, or the very bytes to use.
Change = Callable[[Fields], object]


def fields_of(data: bytes) -> Fields:
    return dict(as_map(decode(data)))


def body_of(entry: bytes) -> Fields:
    return fields_of(Entry.decode(entry).body)


def flipped(data: bytes, at: int = 0) -> bytes:
    """`data` with the lowest bit of one byte changed."""
    changed = bytearray(data)
    changed[at] ^= 1
    return bytes(changed)


def unchanged(fields: Fields) -> Fields:
    return fields


def put(**changes: object) -> Amend:
    return lambda fields: fields | changes


def without(key: str) -> Amend:
    return lambda fields: {name: value for name, value in fields.items() if name != key}


def within(key: str, change: Callable[..., object]) -> Amend:
    """Applies `change` to the value of `key`."""
    return lambda fields: fields | {key: change(fields[key])}


def in_first(key: str, change: Callable[..., object]) -> Amend:
    """Applies `change` to the first item in the list at `key`."""
    return within(key, lambda items: [change(items[0]), *items[1:]])


def option(name: str, value: object) -> Amend:
    """Sets one option of a header."""
    return within("options", put(**{name: value}))
