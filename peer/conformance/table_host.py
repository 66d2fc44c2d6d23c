"""The kit as the host of a table, for a client that joins it or watches."""

from collections.abc import Mapping, Sequence

from toprench.peer.conformance.findings import Mismatch, fault_note, message_note, payload_note
from toprench.peer.conformance.handshake import answer, greet, resuming
from toprench.peer.conformance.probe import Probe
from toprench.peer.conformance.short_matches import table_options
from toprench.peer.conformance.table_chain import FEATURES, TableChain, TableSide, sit_hash
from toprench.peer.conformance.trial import BOT, Trial
from toprench.protocol.crypto.hashing import hash32
from toprench.protocol.crypto.signing import Identity, decode_key, verifies
from toprench.protocol.errors import Fault, Reason, require
from toprench.protocol.games.registry import GAMES
from toprench.protocol.text import clean_text
from toprench.protocol.wire import limits
from toprench.protocol.wire import messages as m
from toprench.protocol.wire.carried import Carried
from toprench.protocol.wire.handshake import Keys
from toprench.protocol.wire.header import HOST_SEAT, Header, Seat


class HostSide(TableSide):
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

    def new_seat(self, identity: Identity) -> Seat:
        return Seat(f"Kit {identity.key[:2].hex()}", identity.key, self.trial.rng.randbytes(32))

    def open_chain(self, header: Header) -> None:
        ours = {identity.key: identity for identity in self.identities}
        seats = {n: ours[seat.key] for n, seat in enumerate(header.seats) if seat.key in ours}
        self.chain = TableChain(header, seats, self.trial.rng)

    def introduction(self, header: Header) -> m.Introduce:
        return self.keys.introduce(self.identities[0], HOST_SEAT, header, FEATURES)

    async def drop(self) -> None:
        """Lose the connection, and take the client's next, as far as the end of the handshake."""
        await self.probe.aclose()
        self.probe = await self.trial.accept()
        await self.probe.expect(m.Hello, **resuming(self.secret))
        self.keys = await (await answer(self.probe, self.secret)).confirm()

    def probes(self) -> list[Probe]:
        return [self.probe]

    async def send_entry(self, seat: int, entry: bytes) -> None:
        await self.probe.send(m.Append(entry))

    async def hear_entry(self) -> None:
        await self.chain.take((await self.probe.expect(m.Append, self.chain.is_old)).entry)

    async def exchange_seals(self) -> None:
        chain = self.chain
        seals = [chain.seal(seat) for seat in chain.players if chain.header.table]
        await self.probe.send(*seals, m.Done(chain.referee.head))
        theirs = set(range(len(chain.header.seats))) - chain.players.keys()
        await chain.hear_seals(self.probe, theirs)


class JoinerHost(HostSide):
    """The host of a table of `seats`, in steps that a case can stop between.

    The client gets seat number `place`.
    """

    offer: Header
    # The client's seat, from its last `sit`, and all the seats of the last `lobby`.
    client_seat: Seat
    seats: list[Seat]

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
        try:
            key = decode_key(sit.key)
            require(verifies(key, sit.signature, signed), Reason.BAD_INTRODUCTION)
        except Fault as fault:
            raise Mismatch(message_note(type="sit"), fault_note(fault)) from fault
        if "table" not in sit.features:
            expected = message_note(type="sit", features=["table"])
            raise Mismatch(expected, payload_note(sit.encode()))
        self.client_seat = Seat(clean_text(sit.name, limits.NAME), key, sit.nonce)

    async def send_lobby(self) -> None:
        """The client sits first, and the others come after it. Its number may change with that."""
        wanted = len(self.identities) + 1
        self.seats = [*self.offer.seats, *map(self.new_seat, self.identities[1:])]
        self.seats.insert(self.place, self.client_seat)
        for seats in [*self.offer.seats, self.client_seat], self.seats:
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
        try:
            return self.offer.with_seat(*self.seats[1:])
        except Fault as fault:
            raise Mismatch(message_note(type="sit"), fault_note(fault)) from fault

    async def introduce(self, header: Header) -> None:
        await self.probe.send(self.introduction(header))
        message = await self.probe.expect(m.Introduce, seat=self.place, header=header.data)
        try:
            self.keys.read_introduction(message, self.place)
        except Fault as fault:
            raise Mismatch(message_note(type="introduce"), fault_note(fault)) from fault

    async def send_header(self) -> None:
        """Steps 5 and 6."""
        header = self.full_header()
        await self.introduce(header)
        self.secret = self.keys.reconnect_secret(header)
        self.open_chain(header)

    async def sync(self) -> None:
        """Step 7."""
        await self.probe.send(self.chain.sync())
        await self.probe.expect(m.Sync, count=0, head=self.chain.header.match_id)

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

    async def begin(self, flags: Sequence[str] = BOT, clock: int | None = None) -> "JoinerHost":
        await self.seat_client(flags, clock)
        await self.send_header()
        await self.sync()
        return self


class SpectatorHost(HostSide):
    """The host of a match that the client watches. With two `seats` it is not at a table."""

    def __init__(self, trial: Trial, seats: int) -> None:
        super().__init__(trial, seats)
        rules = GAMES[trial.game]
        options = rules.configure(table_options(trial.game, seats), seats)
        self.open_chain(Header.create(rules, options, list(map(self.new_seat, self.identities))))

    async def connect(self) -> None:
        await self.trial.join(command="watch", flags=())
        self.probe = await self.trial.accept()
        await self.probe.expect(m.Hello, mode="watch", handle=b"")
        self.keys = await (await answer(self.probe, self.trial.code.password)).confirm()
        self.secret = hash32("watch-secret", self.keys.derive("reconnect"))

    async def show(self) -> None:
        """Steps 1 to 3 of following, up to the present."""
        chain = self.chain
        await self.probe.send(self.introduction(chain.header), chain.sync())
        theirs = await self.probe.expect(m.Sync)
        if theirs.count > chain.referee.count or theirs.head != chain.referee.head_at(theirs.count):
            raise Mismatch(payload_note(chain.sync().encode()), payload_note(theirs.encode()))
        for entry in chain.entries[theirs.count :]:
            await self.probe.send(m.Append(entry))

    async def begin(self) -> "SpectatorHost":
        await self.connect()
        await self.show()
        return self
