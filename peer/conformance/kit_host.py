"""Meeting the client as its host: at a table that it joins, or in a match that it watches."""

from collections.abc import Collection, Mapping, Sequence

from toprench.peer.conformance.findings import (
    Mismatch,
    message_note,
    payload_note,
    reading,
)
from toprench.peer.conformance.handshake import FEATURES, answer, greet, redialled
from toprench.peer.conformance.hashes import sit_hash, watch_secret
from toprench.peer.conformance.live_match import LiveMatch
from toprench.peer.conformance.probe import Probe
from toprench.peer.conformance.short_matches import table_options
from toprench.peer.conformance.trial import BOT, Trial
from toprench.protocol.crypto.hashing import hash32
from toprench.protocol.crypto.signing import Identity, decode_key, verifies
from toprench.protocol.errors import Reason, require
from toprench.protocol.games.registry import GAMES
from toprench.protocol.text import clean_text
from toprench.protocol.wire import limits
from toprench.protocol.wire import messages as m
from toprench.protocol.wire.carried import Carried
from toprench.protocol.wire.handshake import Keys
from toprench.protocol.wire.header import HOST_SEAT, Header, Seat


class KitHost(LiveMatch):
    """A host with one connection, to the client. It plays every other seat itself."""

    # Each is set by the step that makes it.
    probe: Probe
    keys: Keys
    # The password with which the client redials.
    secret: bytes

    def __init__(self, trial: Trial, seats: int) -> None:
        """`seats` is how many are ours. The first is the host's."""
        super().__init__(trial)
        self.identities = [Identity(trial.rng.randbytes(32)) for _ in range(seats)]
        self.features: tuple[str, ...] = FEATURES

    def new_seat(self, identity: Identity) -> Seat:
        return Seat(f"Kit {identity.key[:2].hex()}", identity.key, self.trial.rng.randbytes(32))

    def take_seats(self, header: Header) -> None:
        ours = {identity.key: identity for identity in self.identities}
        seats = {n: ours[seat.key] for n, seat in enumerate(header.seats) if seat.key in ours}
        self.open_chain(header, seats)

    def introduction(self, header: Header) -> m.Introduce:
        return self.keys.introduce(self.identities[0], HOST_SEAT, header, self.features)

    async def drop(self) -> None:
        """Lose the connection, and take the client's next, as far as the end of the handshake."""
        self.probe, self.keys = await redialled(self.trial, self.probe, self.secret)

    def connections(self) -> Mapping[Probe, Collection[int]]:
        return {self.probe: self.seats}


class JoinedTable(KitHost):
    """Our table of `seats`, which the client joins, in steps that a case can stop between.

    The client gets seat number `place`.
    """

    offer: Header
    # The client's seat, from its last `sit`, and all the seats of the last `lobby`.
    client_seat: Seat
    lobby: list[Seat]

    def __init__(self, trial: Trial, seats: int = 3, place: int = 1) -> None:
        super().__init__(trial, seats - 1)
        self.place = place
        self.options: Mapping[str, object] = table_options(trial.game, seats)

    async def connect(self, flags: Sequence[str] = BOT) -> None:
        await self.trial.join(flags=flags)
        self.probe = await self.trial.accept()
        self.keys = await (await greet(self.probe, self.trial.code.password)).confirm()

    def make_offer(self, *, clock: int | None = None, carried: Carried | None = None) -> Header:
        """A new offer, for our seats and one more."""
        rules = GAMES[self.trial.game]
        wanted = len(self.identities) + 1
        options = rules.configure(self.options, wanted)
        host = [self.new_seat(self.identities[0])]
        self.offer = Header.create(
            rules, options, host, wanted=wanted, table=True, clock=clock, carried=carried
        )
        return self.offer

    async def offer_again(self, carried: Carried | None = None) -> None:
        offer = self.make_offer(carried=carried)
        await self.probe.send(m.Offer(offer.data, self.introduction(offer).signature))

    async def hear_sit(self) -> None:
        self.take_sit(await self.probe.expect(m.Sit, offer=hash32("match", self.offer.data)))

    def take_sit(self, sit: m.Sit) -> None:
        signed = sit_hash(self.keys, self.offer, sit.name, sit.key, sit.nonce)
        with reading("sit"):
            key = decode_key(sit.key)
            require(verifies(key, sit.signature, signed), Reason.BAD_INTRODUCTION)
        if "table" not in sit.features:
            expected = message_note(type="sit", features=["table"])
            raise Mismatch(expected, payload_note(sit.encode()))
        self.client_seat = Seat(clean_text(sit.name, limits.NAME), key, sit.nonce)

    async def send_lobby(self) -> None:
        """The client sits first, and the others come after it. Its number may change with that."""
        wanted = len(self.identities) + 1
        self.lobby = [*self.offer.seats, *map(self.new_seat, self.identities[1:])]
        self.lobby.insert(self.place, self.client_seat)
        for seats in [*self.offer.seats, self.client_seat], self.lobby:
            sitters = tuple(m.Sitter(seat.name, seat.key, seat.bot) for seat in seats)
            await self.probe.send(m.Roster(wanted, sitters))

    async def seat_client(self, flags: Sequence[str] = BOT, clock: int | None = None) -> None:
        """Steps 1 to 4 of meeting."""
        await self.connect(flags)
        await self.probe.send(self.introduction(self.make_offer(clock=clock)))
        await self.hear_sit()
        await self.send_lobby()

    def full_header(self) -> Header:
        """This fails if the client comes to a continuation with a new key."""
        with reading("sit"):
            return self.offer.with_seat(*self.lobby[1:])

    async def introduce(self, header: Header) -> None:
        await self.probe.send(self.introduction(header))
        message = await self.probe.expect(m.Introduce, seat=self.place, header=header.data)
        with reading("introduce"):
            self.keys.read_introduction(message, self.place)

    async def send_header(self) -> None:
        """Steps 5 and 6."""
        header = self.full_header()
        await self.introduce(header)
        self.secret = self.keys.reconnect_secret(header)
        self.take_seats(header)

    async def sync(self) -> None:
        """Step 7."""
        await self.probe.send(self.sync_message())
        await self.hear_sync(self.probe)

    async def start(self) -> None:
        """From the client's `sit` for the present offer to the first entry."""
        usual = self.probe.ignored
        # These may still be about an old match (NEXT-2).
        self.probe.ignored = lambda sent: isinstance(sent, m.Append | m.Resign | m.Sealed | m.Done)
        await self.hear_sit()
        await self.send_lobby()
        await self.send_header()
        await self.sync()
        self.probe.ignored = usual

    async def begin(self, flags: Sequence[str] = BOT, clock: int | None = None) -> "JoinedTable":
        await self.seat_client(flags, clock)
        await self.send_header()
        await self.sync()
        return self


class WatchedMatch(KitHost):
    """Our match, which the client watches. With two `seats` it is not at a table."""

    def __init__(self, trial: Trial, seats: int) -> None:
        super().__init__(trial, seats)
        rules = GAMES[trial.game]
        options = rules.configure(table_options(trial.game, seats), seats)
        self.take_seats(Header.create(rules, options, list(map(self.new_seat, self.identities))))

    async def connect(self) -> None:
        await self.trial.join(command="watch", flags=())
        self.probe = await self.trial.accept()
        await self.probe.expect(m.Hello, mode="watch", handle=b"")
        self.keys = await (await answer(self.probe, self.trial.code.password)).confirm()
        self.secret = watch_secret(self.keys)

    async def show(self) -> None:
        """Steps 1 to 3 of following, up to the present."""
        chain = self.chain
        await self.probe.send(self.introduction(chain.header), self.sync_message())
        theirs = await self.probe.expect(m.Sync)
        if theirs.count > chain.referee.count or theirs.head != chain.referee.head_at(theirs.count):
            raise Mismatch(
                payload_note(self.sync_message().encode()), payload_note(theirs.encode())
            )
        for entry in chain.entries[theirs.count :]:
            await self.probe.send(m.Append(entry))

    async def begin(self) -> "WatchedMatch":
        await self.connect()
        await self.show()
        return self
