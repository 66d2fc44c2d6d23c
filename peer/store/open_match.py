"""An open match: a Replica whose every entry is on disk. Its methods block, so offload them."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from typing import Any, Self

from toprench.peer.errors import PeerError
from toprench.peer.store.creating import store_new, stored_before
from toprench.peer.store.files import patiently, writing
from toprench.peer.store.home import Home
from toprench.peer.store.journal import Journal
from toprench.peer.store.load import OnBytesRead, Restored
from toprench.peer.store.notes import Notes
from toprench.peer.store.players import own_secrets, practice_bot_entries
from toprench.peer.store.record_file import RecordOnDisk
from toprench.peer.store.saved_match import SavedMatch, locked
from toprench.peer.updates import Notice
from toprench.protocol.crypto.signing import Identity
from toprench.protocol.errors import Fault, Outcome
from toprench.protocol.games.events import Event
from toprench.protocol.match.replica import Answer, Name, Replica
from toprench.protocol.match.verify import Verdict, verify
from toprench.protocol.wire.entries import Entry
from toprench.protocol.wire.header import Header
from toprench.protocol.wire.record import Item, ItemType


class OpenMatch:
    """A saved match that this process has locked, until `close`, with its Replica."""

    def __init__(
        self, saved: SavedMatch, identity: Identity, progress: OnBytesRead | None = None
    ) -> None:
        self.saved = saved
        self.header = saved.header
        self.notes = saved.notes
        # What was found wrong on opening, for the player to be told.
        self.notices: list[Notice] = []
        self._identity = identity
        self._restored: Restored
        self._record = RecordOnDisk(saved.record, saved.header)
        self._journal = None if saved.notes.seat is None else Journal(saved.journal, saved.header)
        # After a failed write the Replica is ahead of the record, and this tells of the record.
        self._broken: Verdict | None = None
        self._was_played = False
        with ExitStack() as stack:
            stack.enter_context(locked(saved.record, saved.private))
            stack.callback(self._record.close)
            self._refuse_if_closed()
            self._open(progress)
            self._resources = stack.pop_all()

    @classmethod
    def create(cls, home: Home, identity: Identity, header: Header, notes: Notes) -> Self:
        """Store a new match. A spectator who has watched it before gets that record back."""
        earlier = stored_before(home, header, notes.seat)
        if earlier and notes.seat is not None:
            raise PeerError("stored-twice", name=header.match_id.hex()[:8])
        for name in earlier:
            try:
                saved = home.load(name)
            except PeerError:
                continue
            saved.notes.reconnect_secret = notes.reconnect_secret
            saved.notes.route = notes.route
            return cls(saved, identity)
        return cls(store_new(home, header, notes), identity)

    def close(self) -> None:
        if self._was_played:
            self._mark_played()
            self._was_played = False
        self._resources.close()

    def discard(self) -> None:
        """Close and delete a match that never began. Its id still cannot be stored again."""
        if not self.saved.is_empty or self.notes.resignation:
            raise ValueError("a match in which anyone has signed must be kept")
        self.close()
        for path in (self.saved.record, self.saved.journal, self.saved.private):
            with writing(path), suppress(FileNotFoundError):
                patiently(path.unlink)

    # What can be asked.

    @property
    def replica(self) -> Replica[Any]:
        return self._restored.replica

    @property
    def history(self) -> list[Event]:
        """The events of the entries that were found on opening, or were left by `undo`."""
        return self._restored.history

    @property
    def verdict(self) -> Verdict:
        return self._broken or self.replica.verdict

    def entries(self, numbers: range) -> Iterable[bytes]:
        """The stored entries with these numbers. A long run is read only as it is used."""
        return self._record.entries(numbers)

    # What can be done.

    def tell(self, happening: Callable[[], Answer[Name]]) -> Answer[Name]:
        """Tell the Replica what has happened, and store all that it asks to have stored."""
        with own_secrets(self.saved):
            answer = happening()
        for item in answer.store:
            self._append(item)
        if self._journal and answer.signed:
            self._journal.add(answer.signed)
        if answer.store and not self._was_played:
            self._was_played = True
            self._mark_played()
        if any(item.type is ItemType.RESIGNATION for item in answer.store):
            self._keep_resignation()
        return answer

    def undo(self) -> bool:
        """With one seat, cut the record before its last move. This makes a new Replica."""
        turns = self._restored.turns
        if len(turns) < 2 or self.replica.complete or self._journal is None:
            return False
        end, count = turns[-2]
        # The record last, or a crash would leave what looks like a record that has been cut.
        self.notes.length = end
        self.saved.save()
        self._journal.forget_from(count)
        self._record.cut(end)
        self._restored = Restored(self.saved, self._identity, self._record)
        self._restored.read()
        self._was_played = True
        return True

    def save_notes(self) -> None:
        """Write the notes, with the match's result as it now stands."""
        referee = self.replica.referee
        notes = self.notes
        outcome = self.verdict.outcome
        # A result outlives the damage that took its entries from the record.
        if outcome is not Outcome.UNFINISHED or notes.outcome == Outcome.UNFINISHED:
            notes.outcome = outcome.value
            notes.totals = list(referee.totals)
            notes.winners = None if referee.winners is None else list(referee.winners)
        self._save()

    # Opening.

    def _refuse_if_closed(self) -> None:
        # Another process may have closed it between our listing and our lock.
        notes = Notes.read(self.saved.private)
        if notes.continued_by:
            raise PeerError("match-continued", name=self.saved.id, next=notes.continued_by[:8])
        if notes.abandoned:
            raise PeerError("match-abandoned", name=self.saved.id)

    def _open(self, progress: OnBytesRead | None) -> None:
        """Nothing is written until the secrets have proved to be the right ones."""
        signed = self._journal.entries() if self._journal else []
        self._restored = Restored(self.saved, self._identity, self._record)
        if self._record.begin_if_missing():
            self.notices.append(Notice("record-missing", {"path": self.saved.record}))
        try:
            self._restored.read(progress)
        except Fault:
            self._restored = Restored(self.saved, self._identity, self._record)
            copy = self._restored.mend(self._journal.read() if self._journal else b"", progress)
            self.notices.append(Notice("record-mended", {"path": copy}))
        by_bot = practice_bot_entries(self.saved)
        lost = [entry for entry in signed + by_bot if entry.number >= self.replica.referee.count]
        lost.sort(key=lambda entry: entry.number)
        if not self.notices and (lost or self._record.end < self.notes.length):
            self.notices.append(Notice("record-short", {"path": self.saved.record}))
        self._record.open()
        self._put_back(lost)
        if self._journal and (kept := self._journal.complete(signed, self._own_entries())):
            self.notices.append(Notice("journal-mended", {"path": kept}))
        if self.notices or not self.notes.match_id or self.notes.seat is None:
            self._save()

    def _put_back(self, lost: list[Entry]) -> None:
        """Restore what was signed here. An entry that follows a gap waits for that to be filled."""
        for entry in lost:
            self.replica.signed[entry.previous] = entry.encode()
            self._offer(Item(ItemType.ENTRY, entry.encode()))
        if self.notes.resignation and self.replica.referee.winners is None:
            self._offer(Item(ItemType.RESIGNATION, self.notes.resignation))

    def _offer(self, item: Item) -> None:
        if taken := self._restored.offer(item):
            self._append(taken)

    def _own_entries(self) -> Iterable[Entry]:
        stored = map(Entry.decode, self.entries(range(self.replica.referee.count)))
        return (entry for entry in stored if entry.seat in self.replica.players)

    # Writing.

    def _append(self, item: Item) -> None:
        """The one place where an item is added to the record."""
        try:
            self._record.append(item)
        except PeerError:
            self._broken = Verdict(Outcome.UNFINISHED, self.replica.referee)
            with suppress(PeerError, OSError):
                self._record.cut(self._record.end)
                with self.saved.record.open("rb") as file:
                    stored = verify(file).referee or self.replica.referee
                self._broken = Verdict(Outcome.UNFINISHED, stored)
            raise
        self._restored.count(item)

    def _keep_resignation(self) -> None:
        """The journal has entries only, so the second copy of our resignation is in the notes."""
        seat = self.notes.seat
        resignations = self.replica.referee.resignations
        if seat is not None and seat in resignations and not self.notes.resignation:
            self.notes.resignation = resignations[seat].encode()
            self._save_if_possible()

    def _mark_played(self) -> None:
        self.saved.mark_played()
        self._save_if_possible()

    def _save_if_possible(self) -> None:
        """What the record already holds is no reason to stop a match."""
        with suppress(PeerError):
            self._save()

    def _save(self) -> None:
        self.notes.length = self._record.end
        self.saved.save()
