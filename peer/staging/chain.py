"""A chain that is driven by hand, one entry at a time."""

from collections.abc import Iterable, Mapping, Sequence

from toprench.protocol.crypto.signing import Identity
from toprench.protocol.games.events import Event
from toprench.protocol.match.player import Player
from toprench.protocol.match.referee import Referee
from toprench.protocol.wire.encoding import encode
from toprench.protocol.wire.entries import Entry, Resignation
from toprench.protocol.wire.header import Header
from toprench.protocol.wire.record import Item, ItemType, begin_record


class Chain:
    """The entries of one match, and the means to make more, right or wrong.

    `identities` and `seeds` go by seat number, for the seats that we sign for. Honest entries come
    from `players`, of which there are none at first. Each shares `referee` or has its own.
    """

    def __init__(
        self,
        header: Header,
        identities: Sequence[Identity] | Mapping[int, Identity],
        seeds: Sequence[bytes] | Mapping[int, bytes],
    ) -> None:
        self.header = header
        self.identities = identities
        self.seeds = seeds
        self.referee = Referee(header)
        self.entries: list[bytes] = []
        self.players: list[Player] = []
        # What each seat's Player has been told.
        self.events: list[list[Event]] = [[] for _ in header.seats]
        self._lent: set[int] = set()

    # Players.

    def add_player(self, seat: int) -> None:
        """A Player that shares the Referee, so that each proof is checked once."""
        secrets = self.identities[seat], self.seeds[seat]
        self.players.append(Player(self.header, seat, *secrets, self.referee))

    def new_player(self, seat: int, entries: Iterable[bytes] = ()) -> Player:
        """Another Player for this seat, which has read `entries` and takes no part."""
        player = Player(self.header, seat, self.identities[seat], self.seeds[seat])
        for entry in entries:
            player.accept(entry)
        return player

    def player(self, seat: int) -> Player:
        (found,) = (player for player in self.players if player.seat == seat)
        return found

    def lend(self, seat: int) -> Player:
        """Leave a seat to the caller, who gives it the others' entries and its own to `accept`."""
        self._lent.add(seat)
        return self.new_player(seat, self.entries)

    @property
    def due_seat(self) -> int:
        assert self.referee.due is not None
        return self.referee.due.seat

    @property
    def mover(self) -> Player:
        """The Player whose entry is due."""
        return self.player(self.due_seat)

    # Appending.

    def accept(self, entry: bytes) -> None:
        """Append an entry, and give it to each Player whose seat is not lent. Raises `Rejected`."""
        events = self.referee.accept(entry)
        for player in self.players:
            if player.seat in self._lent:
                continue
            shares_referee = player.referee is self.referee
            seen = player.follow(events) if shares_referee else player.accept(entry)
            self.events[player.seat] += seen
        self.entries.append(entry)

    def advance(self) -> bytes:
        """Append the entry of the mover, which has made its choice if it needs one."""
        entry = self.mover.sign()
        self.accept(entry)
        return entry

    # Bytes, which leave the chain as it is.

    def head(self, count: int | None = None) -> bytes:
        """The head after `count` entries, or after all."""
        return self.referee.head if count is None else self.referee.head_at(count)

    def sign(self, body: object, seat: int | None = None, *, number: int | None = None) -> bytes:
        """An entry with any body, well signed and linked. By default it is the one that is due."""
        data = body if isinstance(body, bytes) else encode(body)
        if seat is None:
            seat = self.due_seat
        if number is None:
            number = self.referee.count
        identity = self.identities[seat]
        return Entry.sign(self.header, identity, number, self.head(number), seat, data).encode()

    def resignation(self, seat: int) -> bytes:
        """No Player learns of it, so none will append it."""
        return Resignation.sign(self.header, self.identities[seat], seat).encode()

    def record(self, *trailer: Item, count: int | None = None) -> bytes:
        """A record of the first `count` entries, or of all, and then `trailer`."""
        items = [Item(ItemType.ENTRY, entry) for entry in self.entries[:count]]
        items += trailer
        return begin_record(self.header) + b"".join(item.encode() for item in items)
