"""The Replica: one machine's copy of a match, kept in step with its neighbours' copies.

It does no I/O and has no clock. It is told what happened, and answers with what to store, send
and drop (spec/connection.md, from "Catching up" on). Solitaire, a joiner and a host differ only
in which seats are local and which neighbours are linked.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Generic, NamedTuple, TypeVar

from toprench.protocol.errors import Fault, Outcome, Reason, Rejected, require
from toprench.protocol.games.events import Event, Proved
from toprench.protocol.match.player import Player
from toprench.protocol.match.referee import Referee
from toprench.protocol.match.stage import CHOICES
from toprench.protocol.match.verify import Verdict, take_item
from toprench.protocol.wire.entries import Entry, Resignation, Seal
from toprench.protocol.wire.messages import Append, Done, Message, Resign, Sealed, Sync
from toprench.protocol.wire.record import Item, ItemType

# Whatever the caller knows a neighbour by.
Name = TypeVar("Name", bound=Hashable)


class NeighbourState(Enum):
    """How far one connection has come."""

    AWAITING_SYNC = auto()
    # It has entries that we lack, and they are on their way.
    CATCHING_UP = auto()
    IN_STEP = auto()
    # It has said that it has stored our complete chain.
    DONE = auto()


@dataclass
class Neighbour:
    """What we know of the copy at the other end of one connection."""

    # Its own seat, which a spectator or a newcomer lacks.
    seat: int | None
    # The seats whose entries reach us this way.
    seats: frozenset[int]
    # Whether it is a spectator, from which nothing is taken (WATCH-3).
    watches: bool = False
    state: NeighbourState = NeighbourState.AWAITING_SYNC
    # How many entries it has, counting those that are on their way to it.
    count: int = 0
    # What else it has or will have: resignations, evidence, seals and our `done`.
    told: set[Message] = field(default_factory=set)
    has_both_halves: bool = False


class Evidence(NamedTuple):
    """A signed wrong entry, which ends the match."""

    entry: bytes
    rejection: Rejected


@dataclass
class Answer(Generic[Name]):
    """What the caller must do, in this order. Nothing is sent until all is stored."""

    # A resignation that comes after evidence is stored ahead of it, where it will be read.
    store: list[Item] = field(default_factory=list)
    # The entry among those items that a local seat has just signed.
    signed: bytes | None = None
    # A range stands for the stored entries with those numbers.
    send: list[tuple[Name, Message | range]] = field(default_factory=list)
    drop: list[tuple[Name, Fault]] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)


class Replica(Generic[Name]):
    """A chain, the local seats that sign on it, and the state of each neighbour.

    `players` share `referee`, and events show what the first of them may see. Give it the record
    with `restore`, and then the journal with `recall`.
    """

    def __init__(self, referee: Referee, players: Sequence[Player] = ()) -> None:
        self.referee = referee
        self.players = {player.seat: player for player in players}
        # The entries that local seats signed before and the chain lacks, by number.
        self.signed: dict[int, bytes] = {}
        # Set for a match that has been closed: local seats make no new entry or seal.
        self.closed = False
        # Set where we know, though the chain may have lost it, that the player won or drew.
        self.has_result = False
        self.remote_seats = frozenset(range(len(referee.header.seats))).difference(self.players)
        self.neighbours: dict[Name, Neighbour] = {}
        self.evidence: Evidence | None = None
        self._seats_done: set[int] = set()
        self._earlier_seals: set[Seal] = set()

    # What can be asked.

    @property
    def complete(self) -> bool:
        """Whether nothing more is due on the chain."""
        return self.referee.due is None

    @property
    def verdict(self) -> Verdict:
        """What `verify` would say of all that has been stored."""
        if self.evidence:
            return Verdict.of(self.evidence.rejection, self.referee)
        decided = self.referee.winners is not None
        return Verdict(Outcome.VALID if decided else Outcome.UNFINISHED, self.referee)

    @property
    def in_step(self) -> bool:
        """Whether we have all that the other seats had when they connected (SYNC-2)."""
        reached: set[int] = set()
        for neighbour in self.neighbours.values():
            if neighbour.state in (NeighbourState.IN_STEP, NeighbourState.DONE):
                reached |= neighbour.seats
        return self.remote_seats <= reached

    @property
    def count_to_reach(self) -> int | None:
        """How long a chain is on its way to us, while we are catching up with other seats."""
        claims = [each.count for each in self.neighbours.values() if each.seats]
        longest = max(claims, default=0)
        return longest if longest > self.referee.count else None

    @property
    def ready(self) -> bool:
        """Whether `step` has an entry or a seal to make."""
        due = self.referee.due
        if self.evidence:
            return False
        if due is None:
            return not self.unsealed.isdisjoint(self.players) and self._may_seal()
        if due.seat not in self.players or not self.in_step:
            return False
        if self._entry_to_replay():
            return True
        return not (self.closed or self.has_lost_signatures) and self.players[due.seat].ready

    @property
    def has_lost_signatures(self) -> bool:
        """Whether local seats have signed an entry that is not on this chain, or another head."""
        return bool(self.signed) or (bool(self._earlier_seals) and not self._sealed_this_head())

    @property
    def diverged(self) -> bool:
        """Whether we have stopped, since the others show a history that lacks what we signed.

        To sign on would be a fork, and could give our secrets away (SYNC-4). We can still resign.
        """
        if self.evidence or not self.has_lost_signatures or self._entry_to_replay():
            return False
        due = self.referee.due
        if due is None or any(number <= self.referee.count for number in self.signed):
            return True
        return due.seat in self.players and self.in_step

    def may_resign(self, seat: int) -> bool:
        """Whether this is a local seat that may resign now, and has not done so (SYNC-2)."""
        referee = self.referee
        if seat not in self.players or referee.has_resigned(seat) or self.has_result:
            return False
        if referee.header.table:
            return not referee.has_won_or_drawn(seat)
        return referee.winners is None and not (self.evidence or referee.resignations)

    @property
    def unconfirmed(self) -> frozenset[int]:
        """The other seats that are not known to have the complete chain."""
        if not self.complete:
            return self.remote_seats
        last_author = self.referee.author(self.referee.count - 1)
        return self.remote_seats.difference(self._seats_done, self.referee.seals, [last_author])

    @property
    def unsealed(self) -> frozenset[int]:
        """The seats of a table whose seals we lack."""
        header = self.referee.header
        seats = range(len(header.seats)) if header.table else ()
        return frozenset(seats).difference(self.referee.seals)

    def is_routine(self, answer: Answer[Name]) -> bool:
        """Whether its entries are steps of a deal or the like: no news, and no choice is due."""
        due = self.referee.due
        goes_on = due is not None and due.kind not in CHOICES and self.evidence is None
        return goes_on and all(isinstance(event, Proved) for event in answer.events)

    # What can happen.

    def restore(self, item: Item) -> list[Event]:
        """Take the next item of the stored record. Raises `Fault` where that is damaged."""
        try:
            return take_item(self.referee, item, self._append)
        except Rejected as rejection:
            if rejection.seat is None:
                raise
            self.evidence = Evidence(item.data, rejection)
            return []

    def recall(self, item: Item) -> None:
        """Take an entry or a seal that a local seat has signed, whether or not the chain has it."""
        if item.type is ItemType.SEAL:
            self._earlier_seals.add(Seal.decode(item.data))
        elif not self._is_on_chain(entry := Entry.decode(item.data)):
            self.signed[entry.number] = item.data

    def linked(
        self, name: Name, seat: int | None, seats: frozenset[int], watches: bool = False
    ) -> Answer[Name]:
        """There is a new connection to `seat`, by which the entries of `seats` will come."""
        self.neighbours[name] = Neighbour(seat, seats, watches)
        return Answer(send=[(name, Sync(self.referee.count, self.referee.head))])

    def unlinked(self, name: Name) -> None:
        """A connection has ended. Whatever was on its way may be lost."""
        self.neighbours.pop(name, None)

    def heard(self, name: Name, message: Message, later: Iterable[bytes] = ()) -> Answer[Name]:
        """A neighbour has sent a message. A fault in it costs that connection alone.

        `later` are entries that came right behind it. They are taken into the same answer for as
        long as that is routine and another machine is due. The rest are left untouched.
        """
        answer: Answer[Name] = Answer()
        if neighbour := self.neighbours.get(name):
            try:
                self._hear(neighbour, message, answer)
                entries = iter(later)
                while self._only_listens(answer) and (entry := next(entries, None)) is not None:
                    self._hear(neighbour, Append(entry), answer)
            except Fault as fault:
                del self.neighbours[name]
                answer.drop.append((name, fault))
        return self._relay(answer)

    def step(self) -> Answer[Name]:
        """Make the entry or the seals that are due from local seats. Call it while `ready`."""
        assert self.ready
        answer: Answer[Name] = Answer()
        due = self.referee.due
        if due is None:
            for seat in sorted(self.unsealed.intersection(self.players)):
                answer.store.append(Item(ItemType.SEAL, self.players[seat].seal()))
            return self._relay(answer)
        entry = self._entry_to_replay()
        if entry is None:
            entry = answer.signed = self.players[due.seat].sign()
        answer.events = self._append(entry)
        answer.store.append(Item(ItemType.ENTRY, entry))
        return self._relay(answer)

    def resign(self, seat: int) -> Answer[Name]:
        """A local seat resigns, if it may."""
        if not self.may_resign(seat):
            return Answer()
        resignation = self.players[seat].resign()
        return self._relay(Answer(store=[Item(ItemType.RESIGNATION, resignation)]))

    def take_resignation(self, data: bytes) -> Answer[Name]:
        """A resignation has come, but not from a neighbour. Raises `Fault` if it is forged."""
        answer: Answer[Name] = Answer()
        self._hear_resignation(data, answer)
        return self._relay(answer)

    # What was signed before.

    def _is_on_chain(self, entry: Entry) -> bool:
        referee = self.referee
        after = entry.number + 1
        return after <= referee.count and referee.head_at(after) == entry.hash(referee.header)

    def _entry_to_replay(self) -> bytes | None:
        data = self.signed.get(self.referee.count)
        return data if data and Entry.decode(data).previous == self.referee.head else None

    def _sealed_this_head(self) -> bool:
        referee = self.referee
        place = referee.header, referee.count, referee.head
        return any(seal.is_signed(*place) for seal in self._earlier_seals)

    def _may_seal(self) -> bool:
        return self._sealed_this_head() or not (self.closed or self.has_lost_signatures)

    # Hearing.

    def _only_listens(self, answer: Answer[Name]) -> bool:
        due = self.referee.due
        return due is not None and due.seat not in self.players and self.is_routine(answer)

    def _hear(self, neighbour: Neighbour, message: Message, answer: Answer[Name]) -> None:
        match message:
            case Sync(count, head) if neighbour.state is NeighbourState.AWAITING_SYNC:
                self._hear_sync(neighbour, count, head)
            case Append(entry) if neighbour.watches:
                # Junk still costs a spectator its connection.
                require(Entry.decode(entry).is_signed(self.referee.header), Reason.BAD_SIGNATURE)
            case Resign() | Sealed() if neighbour.watches:
                pass
            case Resign(resignation):
                if self._hear_resignation(resignation, answer):
                    neighbour.told.add(message)
            case Append() | Sealed() | Done() if self.evidence:
                # Evidence is a record's last item.
                pass
            case Append(entry):
                self._hear_entry(neighbour, entry, answer)
            case Sealed(seal):
                if self.referee.header.table and self.referee.note_seal(seal):
                    neighbour.told.add(message)
                    answer.store.append(Item(ItemType.SEAL, seal))
            case Done(head):
                synced = neighbour.state is not NeighbourState.AWAITING_SYNC
                if synced and self.complete and head == self.referee.head:
                    neighbour.state = NeighbourState.DONE
                    self._seats_done |= neighbour.seats
            case _:
                raise Fault(Reason.UNEXPECTED_MESSAGE)

    def _hear_sync(self, neighbour: Neighbour, count: int, head: bytes) -> None:
        differs = count <= self.referee.count and head != self.referee.head_at(count)
        # Sent the whole chain, a neighbour on another branch finds the fork.
        neighbour.count = 0 if differs else count
        neighbour.state = NeighbourState.CATCHING_UP

    def _hear_resignation(self, data: bytes, answer: Answer[Name]) -> bool:
        """Store it unless it is to be ignored (RESIGN-3), and say which."""
        referee = self.referee
        seat = Resignation.read(data, referee.header).seat
        is_over = referee.winners is not None or self.evidence
        if referee.has_resigned(seat) or (is_over and not referee.header.table):
            return False
        referee.note(data)
        answer.store.append(Item(ItemType.RESIGNATION, data))
        return True

    def _hear_entry(self, neighbour: Neighbour, entry: bytes, answer: Answer[Name]) -> None:
        try:
            events = self.referee.take(entry)
        except Rejected as rejection:
            if rejection.seat is None:
                raise
            self.evidence = Evidence(entry, rejection)
            neighbour.told.add(Append(entry))
            answer.store.append(Item(ItemType.EVIDENCE, entry))
            return
        neighbour.count = max(neighbour.count, Entry.decode(entry).number + 1)
        if events is not None:
            answer.events += self._follow(events)
            answer.store.append(Item(ItemType.ENTRY, entry))

    def _append(self, entry: bytes) -> list[Event]:
        return self._follow(self.referee.accept(entry))

    def _follow(self, events: list[Event]) -> list[Event]:
        number = self.referee.count - 1
        if number in self.signed and self._is_on_chain(Entry.decode(self.signed[number])):
            del self.signed[number]
        seen = [player.follow(events) for player in self.players.values()]
        return seen[0] if seen else events

    # Relaying.

    def _relay(self, answer: Answer[Name]) -> Answer[Name]:
        """Send each neighbour whatever it lacks."""
        count = self.referee.count
        others = self._beside_the_chain()
        for name, neighbour in list(self.neighbours.items()):
            if neighbour.state is NeighbourState.AWAITING_SYNC:
                continue
            if neighbour.state is NeighbourState.CATCHING_UP and neighbour.count <= count:
                neighbour.state = NeighbourState.IN_STEP
            if neighbour.count < count:
                answer.send.append((name, range(neighbour.count, count)))
                neighbour.count = count
            untold = [message for message in others if message not in neighbour.told]
            neighbour.told.update(untold)
            answer.send += [(name, message) for message in untold]
            if self.evidence:
                self._accuse(name, self.evidence.rejection, answer)
        return answer

    def _beside_the_chain(self) -> list[Message]:
        """What every neighbour is told once, after the entries."""
        messages = self._resignations()
        if self.evidence:
            messages.append(Append(self.evidence.entry))
        elif self.complete:
            messages += [Sealed(seal.encode()) for seal in self.referee.seals.values()]
            # Whoever has our `done` has our seals.
            if not self.ready:
                messages.append(Done(self.referee.head))
        return messages

    def _resignations(self) -> list[Message]:
        """Those that are not on the chain. Only at a table do they outlast the result."""
        referee = self.referee
        if referee.winners is not None and not referee.header.table:
            return []
        noted = referee.resignations.values()
        return [Resign(each.encode()) for each in noted if each.seat != referee.resigned]

    def _accuse(self, name: Name, rejection: Rejected, answer: Answer[Name]) -> None:
        """Give a neighbour the other half of a fork, and part from the accused (PLAY-1)."""
        neighbour = self.neighbours[name]
        if rejection.outcome is Outcome.FORKED and not neighbour.has_both_halves:
            neighbour.has_both_halves = True
            answer.send.append((name, range(rejection.entry, rejection.entry + 1)))
        if rejection.seat == neighbour.seat:
            del self.neighbours[name]
            answer.drop.append((name, rejection))
