"""A private copy of the entries that this machine has signed, in the format of a record.

The record is the file that people pass around, so it may come back cut or damaged. A seat that
then found itself due again could sign a second, different entry. It sends its first instead.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from toprench.peer.store.files import reading, write_whole, writing
from toprench.peer.store.headers import refuse_later_format
from toprench.peer.store.repair import keep_copy, possible_items
from toprench.protocol.errors import Fault
from toprench.protocol.wire import limits
from toprench.protocol.wire.entries import Entry
from toprench.protocol.wire.header import Header
from toprench.protocol.wire.record import Item, ItemType, begin_record


class Journal:
    """The `.signed` file of one match. `add` does not sync: the record does, and has them all."""

    def __init__(self, path: Path, header: Header) -> None:
        self._path = path
        self._header = header

    def read(self) -> bytes:
        """The file's bytes, sound or not. A file that is missing has none."""
        with reading(self._path), suppress(FileNotFoundError), self._path.open("rb") as file:
            data = file.read(min(self._path.stat().st_size, limits.RECORD))
            refuse_later_format(self._path, data)
            return data
        return b""

    def entries(self) -> list[Entry]:
        """Those that are whole and signed, wherever they lie."""
        return list(self._signed_in(self.read()))

    def add(self, entry: bytes) -> None:
        with writing(self._path), self._path.open("ab") as file:
            file.write(Item(ItemType.ENTRY, entry).encode())

    def complete(self, found: list[Entry], stored: Iterable[Entry]) -> Path | None:
        """Make the file hold the entries `found` in it, and those of ours `stored` in the record.

        Gives where the file was kept, if it was damaged.
        """
        data = self.read()
        copy = keep_copy(self._path) if data and data != self._encode(found) else None
        known = set(found)
        missing = [entry for entry in stored if entry not in known]
        if copy or missing or not data:
            self._write(sorted(found + missing, key=lambda entry: entry.number))
        return copy

    def forget_from(self, number: int) -> None:
        """For undoing, in solitaire alone."""
        self._write(entry for entry in self.entries() if entry.number < number)

    def _signed_in(self, data: bytes) -> Iterator[Entry]:
        for item in possible_items(data):
            with suppress(Fault):
                entry = Entry.decode(item.data)
                if entry.is_signed(self._header):
                    yield entry

    def _encode(self, entries: Iterable[Entry]) -> bytes:
        items = (Item(ItemType.ENTRY, entry.encode()).encode() for entry in entries)
        return begin_record(self._header) + b"".join(items)

    def _write(self, entries: Iterable[Entry]) -> None:
        write_whole(self._path, self._encode(entries))
