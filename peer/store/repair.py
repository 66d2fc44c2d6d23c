"""Mending: finding what is still sound in a damaged record, and keeping the damaged file.

Entries are signed and linked, so a guess at where one lies is safe: a wrong guess is refused.
"""

import itertools
import re
import struct
from collections.abc import Callable, Iterator
from pathlib import Path

from toprench.peer.store.files import read_whole, reading, write_whole
from toprench.protocol.match.referee import Referee
from toprench.protocol.wire import limits
from toprench.protocol.wire.record import SUFFIX, Item, ItemType

# An item's type and length (spec/record.md).
PREFIX = struct.Struct(">BI")

_TYPES = bytes(kind for kind in ItemType if kind is not ItemType.HEADER)
# Wherever an item could begin: a type, and a length within the limit.
_ITEM_START = re.compile(b"(?=[%s]\0[\0-\x20]..)" % re.escape(_TYPES), re.DOTALL)
_MOST_GUESSES = 8

# Offers an item to a match, and says whether the match took it.
Take = Callable[[Item], bool]


def keep_copy(path: Path) -> Path:
    """Copy a file to `NAME.damaged`, or `NAME.2.damaged` and so on: never over another copy."""
    stem = path.stem if path.suffix == SUFFIX else path.name
    with reading(path):
        content = read_whole(path, limits.RECORD)
        for number in itertools.count(1):
            copy = path.with_name(f"{stem}.damaged" if number == 1 else f"{stem}.{number}.damaged")
            if not copy.exists():
                write_whole(copy, content)
                break
            if copy.stat().st_size == len(content) and copy.read_bytes() == content:
                break
    return copy


def possible_items(data: bytes, start: int = 0) -> Iterator[Item]:
    """Whatever looks like an item, at any offset. Some of them are no such thing."""
    for found in _ITEM_START.finditer(data, start):
        if item := _item_at(data, found.start()):
            yield item


def salvage(record: bytes, journal: bytes, start: int, referee: Referee, take: Take) -> None:
    """Offer `take` all that can be found of a match, in order. The items begin at `start`.

    The chain is followed past damage for as long as either file has its next entry whole.
    """
    position = start
    while True:
        item = _item_at(record, position)
        if item and take(item):
            position += PREFIX.size + len(item.data)
        elif end := _take_next_entry(record, referee, take):
            position = end
        elif not _take_next_entry(journal, referee, take):
            break
    for item in possible_items(record, start):
        if item.type is not ItemType.ENTRY:
            take(item)


def _item_at(data: bytes, position: int) -> Item | None:
    if position + PREFIX.size > len(data):
        return None
    kind, size = PREFIX.unpack_from(data, position)
    start = position + PREFIX.size
    if kind not in _TYPES or size > limits.ENTRY or start + size > len(data):
        return None
    return Item(ItemType(kind), data[start : start + size])


def _take_next_entry(data: bytes, referee: Referee, take: Take) -> int | None:
    """Find the entry that is due by its number and its link. Gives where it ends, if taken."""
    start = data.find(referee.count.to_bytes(4) + referee.head, PREFIX.size)
    if start < 0:
        return None
    for end in _possible_ends(data, start):
        if take(Item(ItemType.ENTRY, data[start:end])):
            return end
    return None


def _possible_ends(data: bytes, start: int) -> Iterator[int]:
    """Where its length says, or else where another item begins, or else with the file."""
    _, size = PREFIX.unpack_from(data, start - PREFIX.size)
    yield start + size
    for found in itertools.islice(_ITEM_START.finditer(data, start), _MOST_GUESSES):
        yield found.start()
    yield len(data)
