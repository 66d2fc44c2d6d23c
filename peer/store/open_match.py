"""An open match: a Replica whose every entry is on disk. Its methods block, so offload them."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from itertools import chain
from typing import Any, Self

from toprench.peer.errors import PeerError
from toprench.peer.store.creating import store_new, stored_before
from toprench.peer.store.files import patiently, write_whole, writing
from toprench.peer.store.home import Home
from toprench.peer.store.journal import Journal
from toprench.peer.store.lifecycle import mark_as_closed
from toprench.peer.store.load import OnBytesRead, Restored
from toprench.peer.store.notes import Notes
from toprench.peer.store.players import local_seats, own_secrets, practice_bot_items
from toprench.peer.store.record_file import RecordOnDisk
from toprench.peer.store.saved_match import SavedMatch, locked
from toprench.peer.store.second_copy import ClosingMark, SecondCopy, read_mark
from toprench.peer.updates import Notice
from toprench.protocol.crypto.signing import Identity
from toprench.protocol.errors import Fault, Outcome
from toprench.protocol.games.events import Event
from toprench.protocol.match.replica import Answer, Name, Replica
from toprench.protocol.match.shared_proofs import SharedProofs
from toprench.protocol.match.verify import Verdict, verify
from toprench.protocol.wire.entries import Seal
from toprench.protocol.wire.header import Header
from toprench.protocol.wire.record import Item, ItemType


class OpenMatch:
    """A saved match that this process has locked, until `close`, with its Replica.

    A match that was abandoned or continued opens only with `even_if_closed`, for resignations.
    """

    def __init__(
        self,
        saved: SavedMatch,
        identity: Identity,
        progress: OnBytesRead | None = None,
        proofs: SharedProofs | None = None,
        *,
        even_if_closed: bool = False,
        is_new: bool = False,
    ) -> None:
        self.saved = saved
        self.header = saved.header
        self.notes = saved.notes
        # What was found wrong on opening, for the player to be told.
        self.notices: list[Notice] = []
        self._identity = identity
        self._proofs = proofs
        self._restored: Restored
        self._record = RecordOnDisk(saved.record, saved.header)
        self._journal: Journal | None = None
        self._second_copy: SecondCopy | None = None
        if (seat := saved.notes.seat) is not None:
            seats = local_seats(saved)
            self._journal = Journal(saved.journal, saved.header, seats)
            if len(saved.header.seats) > 1:
                self._second_copy = SecondCopy(saved.header, seat, seats)
        self._mark: ClosingMark | None = None
        # What the journals held on opening, and the record did not.
        self._lost: set[Item] = set()
        # After a failed write the Replica is ahead of the record, and this tells of the record.
        self._broken: Verdict | None = None
        self._was_played = False
        self._is_locked = True
        with ExitStack() as stack:
            stack.enter_context(locked(saved.record, saved.private))
            stack.callback(self._record.close)
            self._read_closure(even_if_closed)
            self._open(progress, is_new)
            self._resources = stack.pop_all()

    @classmethod
    def create(
        cls,
        home: Home,
        identity: Identity,
        header: Header,
        notes: Notes,
        proofs: SharedProofs | None = None,
    ) -> Self:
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
            return cls(saved, identity, proofs=proofs)
        return cls(store_new(home, header, notes), identity, proofs=proofs, is_new=True)

    def close(self) -> None:
        if not self._is_locked:
            return
        self._is_locked = False
        with self._resources:
            if self._was_played:
                self._mark_played()
            replica = self.replica
            owes_a_seal = replica.complete and replica.ready
            if self.notes.settled and self.notes.seat is not None and not owes_a_seal:
                has_result = replica.referee.has_won_or_drawn(self.notes.seat)
                mark_as_closed(self.saved, has_result=has_result)

    def discard(self) -> None:
        """Close and delete a match that never began. Its id still cannot be stored again."""
        if not self.saved.is_empty or self.notes.resignation:
            raise ValueError("a match in which anyone has signed must be kept")
        self.close()
        if self._second_copy:
            self._second_copy.delete()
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

    @property
    def is_current(self) -> bool:
        """Whether the record is still as we left it, also after `close`."""
        return not self._broken and self._record.size() == self._record.end

    def entries(self, numbers: range) -> Iterable[bytes]:
        """The stored entries with these numbers. A long run is read only as it is used."""
        return self._record.entries(numbers)

    # What can be done.

    def tell(self, happening: Callable[[], Answer[Name]]) -> Answer[Name]:
        """Tell the Replica what has happened, and store all that it asks to have stored."""
        with own_secrets(self.saved):
            answer = happening()
        synced = not self._leads_up_to_our_step(answer)
        for item in answer.store:
            self._append(item, synced=synced and item is answer.store[-1])
        for item in answer.store:
            self._keep_if_ours(item)
        if answer.store and not (self._was_played or self.notes.is_closed):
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
        self._lost.clear()
        self._record.cut(end)
        self._restored = Restored(self.saved, self._identity, self._record, self._proofs)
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

    def _read_closure(self, even_if_closed: bool) -> None:
        """Another process may have closed the match since it was listed, or before a restore."""
        notes = self.notes
        latest = Notes.read(self.saved.private)
        notes.abandoned = latest.abandoned
        notes.continued_by = latest.continued_by
        if self._second_copy and notes.seat is not None:
            self._mark = read_mark(self.header.match_id, notes.seat)
        if self._mark and self._mark.continued_by and not notes.continued_by:
            notes.continued_by = self._mark.continued_by
            self.saved.save()
        if notes.continued_by and not even_if_closed:
            raise PeerError("match-continued", name=self.saved.id, next=notes.continued_by[:8])
        if notes.abandoned and not even_if_closed:
            raise PeerError("match-abandoned", name=self.saved.id)

    def _open(self, progress: OnBytesRead | None, is_new: bool) -> None:
        """Nothing is written until the secrets have proved to be the right ones."""
        in_journal = self._journal.items() if self._journal else []
        in_cache = self._second_copy.items(set(in_journal)) if self._second_copy else []
        self._read_record(progress)
        stored = self._own_items()
        elsewhere = [*(in_cache or ()), *practice_bot_items(self.saved)]
        signed = self._without_false_seals([*in_journal, *elsewhere, *stored])
        self._lost = set(signed).difference(stored)
        if not self.notices and (self._lost or self._record.end < self.notes.length):
            self.notices.append(Notice("record-short", {"path": self.saved.record}))
        self._record.open()
        self._put_back([item for item in signed if item in self._lost])

        if self._journal:
            if kept := self._journal.keep_if_damaged(self._without_false_seals(in_journal)):
                self.notices.append(Notice("journal-mended", {"path": kept}))
            self._journal.hold(signed)
        if self.notices or not self.notes.match_id or self.notes.seat is None:
            self._save()
        if self._second_copy and not self._mark:
            self._second_copy.hold(signed)
        if self.saved.is_open and self._mark:
            self.notices.append(Notice("closed-before"))
        elif self.saved.is_open and in_cache is None and not is_new and self.replica.remote_seats:
            self.notices.append(Notice("no-second-copy", {"path": self.saved.record}))

    def _read_record(self, progress: OnBytesRead | None) -> None:
        self._restored = Restored(self.saved, self._identity, self._record, self._proofs)
        if self._record.begin_if_missing():
            self.notices.append(Notice("record-missing", {"path": self.saved.record}))
        try:
            self._restored.read(progress)
        except Fault:
            self._restored = Restored(self.saved, self._identity, self._record, self._proofs)
            copy = self._restored.mend(self._journal.read() if self._journal else b"", progress)
            self.notices.append(Notice("record-mended", {"path": copy}))
        mark = self._mark
        has_won = self.notes.seat in (self.notes.winners or ())
        self.replica.closed = self.notes.is_closed or mark is not None
        self.replica.has_result = has_won or (mark is not None and mark.has_result)

    def _own_items(self) -> list[Item]:
        """The record's entries and seals that belong in the journal."""
        if self._journal is None:
            return []
        referee = self.replica.referee
        entries = (Item(ItemType.ENTRY, entry) for entry in self.entries(range(referee.count)))
        seals = (Item(ItemType.SEAL, seal.encode()) for seal in referee.seals.values())
        return list(filter(self._journal.is_ours, chain(entries, seals)))

    def _without_false_seals(self, items: list[Item]) -> list[Item]:
        """Each item once. A seal that differs from its seat's in the record has been damaged."""
        seals = self.replica.referee.seals

        def is_false(item: Item) -> bool:
            seal = Seal.decode(item.data)
            return seals.get(seal.seat, seal) != seal

        unique = dict.fromkeys(items)
        return [item for item in unique if not (item.type is ItemType.SEAL and is_false(item))]

    def _put_back(self, lost: list[Item]) -> None:
        """Restore what was signed here. An entry that follows a gap waits for that to be filled."""
        replica = self.replica
        for item in lost:
            replica.recall(item)
        while (entry := replica.signed.get(replica.referee.count)) and (
            taken := self._restored.offer(Item(ItemType.ENTRY, entry))
        ):
            self._append(taken)
        if len(self.header.seats) == 1:
            # Undoing forks a solitaire, so its journal may hold another branch.
            replica.signed.clear()
        if self.notes.resignation:
            for item in replica.take_resignation(self.notes.resignation).store:
                self._append(item)

    # Writing.

    def _leads_up_to_our_step(self, answer: Answer[Name]) -> bool:
        """Whether these are others' steps of a deal, and the sync of our own will cover them."""
        are_others_steps = not answer.signed and all(i.type is ItemType.ENTRY for i in answer.store)
        stay_here = not answer.send and self.replica.is_routine(answer)
        return self._was_played and are_others_steps and stay_here and self.replica.ready

    def _append(self, item: Item, *, synced: bool = True) -> None:
        """The one place where an item is added to the record. A sync covers those before it."""
        evidence = self.replica.evidence
        try:
            if evidence and item.type is ItemType.RESIGNATION:
                self._insert_before(Item(ItemType.EVIDENCE, evidence.entry), item)
            else:
                self._record.append(item, synced=synced)
        except PeerError:
            self._broken = Verdict(Outcome.UNFINISHED, self.replica.referee)
            with suppress(PeerError, OSError):
                self._record.cut(self._record.end)
                with self.saved.record.open("rb") as file:
                    stored = verify(file).referee or self.replica.referee
                self._broken = Verdict(Outcome.UNFINISHED, stored)
            raise
        self._restored.count(item)

    def _insert_before(self, evidence: Item, item: Item) -> None:
        """Nothing after evidence is read. So a copy that has the item first replaces the record."""
        last = evidence.encode()
        before = self._record.read()[: self._record.end - len(last)]
        # Windows would not replace a file that is open.
        self._record.close()
        try:
            write_whole(self.saved.record, before + item.encode() + last, private=False)
        finally:
            self._record.open()

    def _keep_if_ours(self, item: Item) -> None:
        """The journal is not synced, since the record is. The second copy has to be."""
        if self._journal and self._journal.is_ours(item) and item not in self._lost:
            self._journal.add(item)
            if self._second_copy:
                self._second_copy.add(item)

    def _keep_resignation(self) -> None:
        """The journal has none, so another copy of our resignation is in the notes."""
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
