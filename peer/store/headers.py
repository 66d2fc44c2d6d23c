"""Finding a saved match's true header. Its hash is the match id, which is known from elsewhere."""

import io
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from toprench.peer.errors import PeerError
from toprench.peer.store.files import reading
from toprench.peer.store.naming import id_in
from toprench.peer.store.repair import PREFIX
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
    """The header with this id, from the record or else from the journal.

    Notes of format 1 have no `match_id`. The record's name and its first entry then stand in.
    """
    with reading(record):
        start = _start_of(record)
    refuse_later_format(record, start)
    for data in _possible_headers(start, journal):
        found = hash32("match", data)
        if found == match_id or (not match_id and _fits(found, data, record, start)):
            try:
                return Header.decode(data)
            except Unsupported:
                raise PeerError("newer-format", path=record) from None
            except Fault:
                continue
    raise PeerError("cannot-read", path=record, cause=None)


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_START_SIZE)


def _possible_headers(start: bytes, journal: Path) -> Iterator[bytes]:
    yield _declared_header(start)
    with suppress(OSError):
        yield _declared_header(_start_of(journal))
    # The damage may be in the length alone.
    for end in range(_HEADER_START, len(start) + 1):
        yield start[_HEADER_START:end]


def _declared_header(start: bytes) -> bytes:
    if len(start) < _HEADER_START:
        return b""
    _, size = PREFIX.unpack_from(start, _OPENING_SIZE)
    return start[_HEADER_START : _HEADER_START + size]


def _fits(match_id: bytes, header: bytes, record: Path, start: bytes) -> bool:
    """Whether the first entry links to this id, or the name holds its start."""
    if match_id in start[_HEADER_START:]:
        return True
    if known := id_in(record.stem):
        return match_id.hex().startswith(known)
    # Renamed, and with no entry: there is nothing to say otherwise.
    return len(start) == _HEADER_START + len(header)
