"""Finding a saved match's true header. Its hash is the match id, which is known from elsewhere."""

import io
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from toprench.peer.errors import PeerError
from toprench.peer.store.files import reading, refuse_if_over
from toprench.peer.store.repair import PREFIX
from toprench.peer.store.upgrades import header_fits
from toprench.protocol.crypto.hashing import hash32
from toprench.protocol.errors import Fault, Unsupported
from toprench.protocol.wire import limits
from toprench.protocol.wire.header import Header
from toprench.protocol.wire.record import RecordReader

# A record begins with its signature and its format, and then the header's item (spec/record.md).
_OPENING_SIZE = 15
_HEADER_START = _OPENING_SIZE + PREFIX.size
# Enough for the longest header, and for the link in the entry after it.
_START_SIZE = _HEADER_START + limits.HEADER + 256


def refuse_later_format(path: Path, start: bytes) -> None:
    """Raise `PeerError` if a file that begins so is a record of a later format."""
    try:
        RecordReader(io.BytesIO(start[:_OPENING_SIZE]))
    except Unsupported as later:
        # No format is numbered 0.
        if later.needs != "0":
            raise PeerError("newer-format", path=path) from None
    except Fault:
        pass


def true_header(record: Path, journal: Path, match_id: bytes) -> Header:
    """The header with this id, from the record or else from the journal. One may be missing."""
    spare = b""
    with suppress(OSError):
        spare = _start_of(journal)
    with reading(record):
        start = b"" if spare and not os.path.lexists(record) else _start_of(record)
    refuse_later_format(record, start)
    for data in _possible_headers(start, spare):
        found = hash32("match", data)
        if found == match_id or (
            not match_id and header_fits(found, data, record.stem, start[_HEADER_START:])
        ):
            try:
                return Header.decode(data)
            except Unsupported:
                raise PeerError("newer-format", path=record) from None
            except Fault:
                continue
    raise PeerError("cannot-read", path=record, cause=None)


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        refuse_if_over(path, os.fstat(file.fileno()).st_size, limits.RECORD)
        return file.read(_START_SIZE)


def _possible_headers(start: bytes, spare: bytes) -> Iterator[bytes]:
    yield _declared_header(start)
    yield _declared_header(spare)
    # The damage may be in the length alone.
    for end in range(_HEADER_START, len(start) + 1):
        yield start[_HEADER_START:end]


def _declared_header(start: bytes) -> bytes:
    if len(start) < _HEADER_START:
        return b""
    _, size = PREFIX.unpack_from(start, _OPENING_SIZE)
    return start[_HEADER_START : _HEADER_START + size]
