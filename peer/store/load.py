"""Restoring a match from its record, which is mended first if it is damaged or cut."""

from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from toprench.peer.store.files import write_whole
from toprench.peer.store.players import local_players, own_secrets
from toprench.peer.store.record_file import RecordOnDisk
from toprench.peer.store.repair import keep_copy, salvage
from toprench.peer.store.saved_match import SavedMatch
from toprench.protocol.crypto.signing import Identity
from toprench.protocol.errors import Fault, Reason, require
from toprench.protocol.games.events import Event
from toprench.protocol.match.referee import Referee
from toprench.protocol.match.replica import Replica
from toprench.protocol.match.shared_proofs import SharedProofs
from toprench.protocol.wire.record import Item, ItemType, begin_record

# Told after each item how many bytes have been read, and of how many.
OnBytesRead = Callable[[int, int], None]


class Restored:
    """A new Replica that is given the stored items, and what is learnt on the way."""

    def __init__(
        self,
        saved: SavedMatch,
        identity: Identity,
        record: RecordOnDisk,
        proofs: SharedProofs | None,
    ) -> None:
        self._saved = saved
        self._record = record
        referee = Referee(saved.header, proofs)
        self.replica: Replica[Any] = Replica(referee, local_players(saved, identity, referee))
        self.history: list[Event] = []
        # With one seat: the record's length and count at each point where a move was due.
        self.turns: list[tuple[int, int]] = []
        record.rewind()

    def read(self, progress: OnBytesRead | None = None) -> None:
        """Take the record as it is. Raises `Fault` where it is damaged."""
        size = self._record.size()
        # Windows would not replace a damaged record that was still open.
        with closing(self._record.items()) as items:
            for item in items:
                # Evidence is a record's last item.
                require(not self.replica.evidence, Reason.BAD_ITEM)
                self._restore(item)
                self.count(item)
                if progress:
                    progress(self._record.end, size)

    def mend(self, journal: bytes, progress: OnBytesRead | None = None) -> Path:
        """Rebuild the record from all that is sound. Gives where the damaged file is kept."""
        start = begin_record(self._saved.header)
        mended = bytearray(start)
        damaged = self._record.read()

        def take(item: Item) -> bool:
            if taken := self.offer(item):
                mended.extend(taken.encode())
                self.count(taken)
                if progress:
                    progress(len(mended), max(len(mended), len(damaged)))
            return taken is not None

        salvage(damaged, journal, len(start), self.replica.referee, take)
        copy = keep_copy(self._record.path)
        write_whole(self._record.path, bytes(mended), private=False)
        return copy

    def offer(self, item: Item) -> Item | None:
        """Take an item if it is sound and comes next. Gives it as it must be stored."""
        if self.replica.evidence:
            return None
        # One bit tells an entry from evidence, so the Referee says which this is.
        if item.type is ItemType.EVIDENCE:
            item = Item(ItemType.ENTRY, item.data)
        with suppress(Fault):
            self._restore(item)
            return Item(ItemType.EVIDENCE, item.data) if self.replica.evidence else item
        return None

    def count(self, item: Item) -> None:
        """Note an item that the Replica has taken and the record holds."""
        self._record.count(item)
        referee = self.replica.referee
        is_alone = len(referee.header.seats) == 1
        if is_alone and item.type is ItemType.ENTRY and referee.due and referee.due.kind == "move":
            self.turns.append((self._record.end, referee.count))

    def _restore(self, item: Item) -> None:
        with own_secrets(self._saved):
            self.history += self.replica.restore(item)
