"""The record file of an open match: its items are appended and synced."""

import errno
import os
from collections.abc import Generator, Iterable, Iterator
from io import FileIO
from pathlib import Path

from toprench.peer.store.files import patiently, read_whole, reading, sync, write_whole, writing
from toprench.protocol.errors import Reason, require
from toprench.protocol.wire import limits
from toprench.protocol.wire.header import Header
from toprench.protocol.wire.record import Item, ItemType, RecordReader, begin_record


class RecordOnDisk:
    """One record, and where its entries lie. It judges no item."""

    def __init__(self, path: Path, header: Header) -> None:
        self.path = path
        self._header = header
        self._file: FileIO | None = None
        # The end of the last item that was counted.
        self.end = 0
        self._places: list[slice] = []
        self._newest: bytes | None = None
        self.rewind()

    # Reading.

    def rewind(self) -> None:
        """Count the items afresh, from the header on."""
        self.end = len(begin_record(self._header))
        self._places = []
        self._newest = None

    def count(self, item: Item) -> None:
        """Note that this item lies next in the file."""
        self.end += len(item.encode())
        if item.type is ItemType.ENTRY:
            self._places.append(slice(self.end - len(item.data), self.end))
            self._newest = item.data

    def items(self) -> Generator[Item, None, None]:
        """Raises `Fault` where the file is not a whole record of this match."""
        with reading(self.path), self.path.open("rb") as file:
            reader = RecordReader(file)
            require(reader.header.data == self._header.data, Reason.OTHER_MATCH)
            yield from reader
            require(not reader.cut, Reason.BAD_ITEM)

    def size(self) -> int:
        with reading(self.path):
            return self.path.stat().st_size

    def read(self) -> bytes:
        with reading(self.path):
            return read_whole(self.path, limits.RECORD)

    def entries(self, numbers: range) -> Iterable[bytes]:
        """The entries with these numbers. A long run is read only as it is used."""
        if self._newest and numbers == range(len(self._places) - 1, len(self._places)):
            return [self._newest]
        return self._read_places(self._places[numbers.start : numbers.stop])

    def _read_places(self, places: Iterable[slice]) -> Iterator[bytes]:
        with reading(self.path), self.path.open("rb") as file:
            for place in places:
                file.seek(place.start)
                yield file.read(place.stop - place.start)

    # Writing.

    def begin_if_missing(self) -> bool:
        """Put a record with no entries where one has been taken away. Gives whether it did."""
        if os.path.lexists(self.path):
            return False
        write_whole(self.path, begin_record(self._header), private=False)
        return True

    def open(self) -> None:
        with writing(self.path):
            self._file = patiently(lambda: self.path.open("r+b", buffering=0))
            # An entry written just before a crash may be about to be sent.
            sync(self._file.fileno())

    def close(self) -> None:
        if self._file:
            self._file.close()

    def append(self, item: Item, *, synced: bool) -> None:
        """Write an item, which the caller then counts."""
        assert self._file is not None
        data = item.encode()
        with writing(self.path):
            if self.end + len(data) > limits.RECORD:
                raise OSError(errno.EFBIG, os.strerror(errno.EFBIG))
            self._file.seek(self.end)
            while data:
                data = data[self._file.write(data) :]
            if synced:
                sync(self._file.fileno())

    def cut(self, end: int) -> None:
        assert self._file is not None
        with writing(self.path):
            self._file.truncate(end)
            sync(self._file.fileno())
