"""A saved match as it is listed: its files, its header and its notes, with no entry judged."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from toprench.peer.errors import PeerError
from toprench.peer.store.files import writing
from toprench.peer.store.index import Index, Summary
from toprench.peer.store.naming import short_id
from toprench.peer.store.notes import Notes
from toprench.protocol.crypto.signing import SIGNATURE_SIZE
from toprench.protocol.wire.header import Header, Seat
from toprench.protocol.wire.record import Item, ItemType, begin_record

_RESIGNATION_SIZE = len(Item(ItemType.RESIGNATION, bytes(1 + SIGNATURE_SIZE)).encode())


@dataclass(frozen=True)
class SavedMatch:
    """One seat's copy of a match, or a spectator's. `private` is the file of its notes."""

    record: Path
    private: Path
    header: Header
    notes: Notes
    index: Index = field(repr=False, compare=False)

    @property
    def id(self) -> str:
        return short_id(self.record)

    @property
    def journal(self) -> Path:
        return journal_beside(self.private)

    @property
    def changed(self) -> datetime:
        """When it was last played."""
        return datetime.fromtimestamp(self.notes.changed)

    @property
    def others(self) -> tuple[Seat, ...]:
        """Every seat but our own, in order."""
        seats = enumerate(self.header.seats)
        return tuple(seat for number, seat in seats if number != self.notes.seat)

    @property
    def people_met(self) -> tuple[Seat, ...]:
        """The other seats without the bots. A spectator has met nobody."""
        if self.notes.seat is None or self.notes.level:
            return ()
        return tuple(seat for seat in self.others if not seat.bot)

    @property
    def is_open(self) -> bool:
        return self.notes.is_open

    @property
    def is_empty(self) -> bool:
        """Whether it never had an entry here, so that the other side may not have it at all."""
        # A resignation is shorter than any entry.
        most = len(begin_record(self.header)) + _RESIGNATION_SIZE
        return self.notes.length <= most and max(_size(self.record), _size(self.journal)) <= most

    @property
    def summary(self) -> Summary:
        notes = self.notes
        people = tuple((seat.name, seat.key.hex()) for seat in self.people_met)
        return Summary(
            self.record.stem,
            self.header.match_id.hex(),
            notes.seat,
            notes.begun,
            notes.played,
            self.is_open,
            people,
        )

    def mark_played(self) -> None:
        """Make this the latest match, from the next `save` on."""
        self.notes.played = self.index.next_place()
        self.notes.begun = self.notes.begun or self.notes.played
        self.notes.changed = max(int(time.time()), 0)

    def continue_in(self, continuation: bytes) -> None:
        """Close the match, which must be locked, as carried on by the one with this id."""
        earlier = self.notes.continued_by
        if earlier not in (None, continuation.hex()):
            raise PeerError("match-continued", name=self.id, next=str(earlier)[:8])
        self.notes.continued_by = continuation.hex()
        self.save()

    def save(self) -> None:
        """Write the notes, in the present format. The match must be locked."""
        self.notes.match_id = self.header.match_id
        self.notes.write(self.private)
        self.index.add([self.summary])


def journal_beside(private: Path) -> Path:
    return private.with_suffix(".signed")


@contextmanager
def locked(record: Path, private: Path) -> Iterator[None]:
    """Keep other processes away from a match. Raises `PeerError` if one has it open."""
    from filelock import FileLock, Timeout

    lock = FileLock(private.with_suffix(".lock"), timeout=0, thread_local=False)
    with ExitStack() as stack:
        with writing(private):
            try:
                stack.enter_context(lock)
            except Timeout:
                raise PeerError("in-use", name=short_id(record)) from None
        yield


def _size(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_size
    return 0
