"""A private copy of the entries and seals that this machine has signed, in the format of a record.

The record is the file that people pass around, so it may come back cut or damaged. A seat that
then found itself due again could sign a second, different entry. It sends its first instead.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from toprench.peer.store.files import read_whole, reading, sync, write_whole, writing
from toprench.peer.store.headers import refuse_later_format
from toprench.peer.store.repair import keep_copy, possible_items
from toprench.protocol.errors import Fault
from toprench.protocol.wire import limits
from toprench.protocol.wire.entries import Entry, Seal
from toprench.protocol.wire.header import Header
from toprench.protocol.wire.record import Item, ItemType, begin_record


class Journal:
    """The `.signed` file of one match, for the `seats` that are played here."""

    def __init__(self, path: Path, header: Header, seats: Collection[int]) -> None:
        self.path = path
        self._header = header
        self._seats = seats

    def read(self) -> bytes:
        """The file's bytes, sound or not. A file that is missing has none."""
        with reading(self.path), suppress(FileNotFoundError):
            data = read_whole(self.path, limits.RECORD)
            refuse_later_format(self.path, data)
            return data
        return b""

    def items(self, checked: Collection[Item] = ()) -> list[Item]:
        """Those that are whole and ours, wherever they lie. `checked` ones are known to be."""
        return list(self._signed_in(self.read(), checked))

    def is_ours(self, item: Item) -> bool:
        """Whether an item that is sound belongs in the journal."""
        if item.type is ItemType.SEAL:
            return Seal.decode(item.data).seat in self._seats
        return item.type is ItemType.ENTRY and Entry.decode(item.data).seat in self._seats

    def add(self, item: Item, *, synced: bool = False) -> None:
        with writing(self.path), self.path.open("ab") as file:
            file.write(item.encode())
            if synced:
                file.flush()
                sync(file.fileno())

    def keep_if_damaged(self, sound: Iterable[Item]) -> Path | None:
        """Copy a file that holds anything but these items, and give where it was kept."""
        data = self.read()
        return keep_copy(self.path) if data and data != self._encode(sound) else None

    def hold(self, items: Iterable[Item]) -> None:
        """Make the file hold just these."""
        data = self._encode(items)
        if data != self.read():
            write_whole(self.path, data)

    def forget_from(self, number: int) -> None:
        """For undoing, in solitaire alone."""
        self.hold(item for item in self.items() if Entry.decode(item.data).number < number)

    def _signed_in(self, data: bytes, checked: Collection[Item]) -> Iterator[Item]:
        for item in possible_items(data):
            with suppress(Fault):
                # A seal can be checked only against its chain.
                if item.type is not ItemType.SEAL or not self._header.table:
                    item = Item(ItemType.ENTRY, item.data)
                    if item not in checked and not Entry.decode(item.data).is_signed(self._header):
                        continue
                if self.is_ours(item):
                    yield item

    def _encode(self, items: Iterable[Item]) -> bytes:
        return begin_record(self._header) + b"".join(item.encode() for item in items)
