"""The index of a home folder: one line for each match, so that few files need be opened.

Lines are only ever appended, and a later one replaces an earlier one of the same name. Each has
its own checksum. What a damaged or missing line said is read again from the match's own files.
"""

import json
import os
import re
import threading
import time
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from toprench.peer.store.files import refuse_if_over

FORMAT = 1
# Some 40,000 matches. Nothing is added to a full index, which only makes listing slower.
MOST_BYTES = 64 * 1024 * 1024

_LINE = re.compile(rb"\n([0-9a-f]{8}) (.+)")


class Summary(NamedTuple):
    """What the index says of one saved match."""

    name: str
    # In hex.
    match_id: str
    seat: int | None
    # Places in the order of the home folder, as in the notes.
    begun: int
    played: int
    is_open: bool
    # The name and the key, in hex, of each person met there.
    people: tuple[tuple[str, str], ...]


class Index:
    """The file, and what has been read of it.

    A file that cannot be used only costs time. One that is past its limit raises `PeerError`.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._summaries: dict[str, Summary] = {}
        self._read_to = 0
        self._last_place = 0
        self._lock = threading.Lock()

    def summaries(self) -> dict[str, Summary]:
        """By name, with those of records that have since been moved or deleted."""
        with self._lock:
            self._catch_up()
            return dict(self._summaries)

    def next_place(self) -> int:
        """A place after all others: the time in microseconds, unless the clock has gone back."""
        with self._lock:
            self._catch_up()
            self._last_place = max(self._last_place + 1, time.time_ns() // 1000)
            return self._last_place

    def add(self, summaries: Iterable[Summary]) -> None:
        """Store those that say something new."""
        with self._lock:
            self._catch_up()
            news = [each for each in summaries if self._summaries.get(each.name) != each]
            for summary in news:
                self._take(summary)
            # Each line begins with its line break, so that it never joins a torn one.
            lines = b"".join(b"\n" + _encode(summary) for summary in news)
            if lines:
                with suppress(OSError), open(self._path, "ab", opener=_for_the_owner) as file:
                    if file.tell() + len(lines) <= MOST_BYTES:
                        file.write(lines)

    def _catch_up(self) -> None:
        """Read what has been appended, also by other processes."""
        with suppress(OSError), self._path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            refuse_if_over(self._path, size, MOST_BYTES)
            start = file.seek(self._read_to)
            data = file.read(max(size - start, 0))
            # The last line may be half written.
            self._read_to = start + max(data.rfind(b"\n"), 0)
            for line in _LINE.finditer(data):
                if summary := _decode(line[1], line[2].rstrip()):
                    self._take(summary)
                    self._read_to = max(self._read_to, start + line.end())

    def _take(self, summary: Summary) -> None:
        self._summaries[summary.name] = summary
        self._last_place = max(self._last_place, summary.played)


def _for_the_owner(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _encode(summary: Summary) -> bytes:
    text = json.dumps([FORMAT, *summary], separators=(",", ":")).encode()
    return b"%08x %s" % (zlib.crc32(text), text)


def _decode(checksum: bytes, text: bytes) -> Summary | None:
    """None for a line that is damaged, or of another format."""
    if int(checksum, 16) != zlib.crc32(text):
        return None
    return _decoder()(text)


@cache
def _decoder() -> Callable[[bytes], Summary | None]:
    """It is made once, and only by a command that reads an index."""
    import msgspec

    fields = tuple[int, str, str, int | None, int, int, bool, tuple[tuple[str, str], ...]]
    decoder = msgspec.json.Decoder(fields)

    def decode(text: bytes) -> Summary | None:
        try:
            line = decoder.decode(text)
        except (msgspec.DecodeError, UnicodeError):
            return None
        return Summary(*line[1:]) if line[0] == FORMAT else None

    return decode
