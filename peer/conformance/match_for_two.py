"""Meeting the client for a match for two, as its host or as its joiner."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from toprench.peer.conformance.findings import reading
from toprench.peer.conformance.handshake import greet, knock
from toprench.peer.conformance.live_match import LiveMatch
from toprench.peer.conformance.probe import Probe, in_flight
from toprench.peer.conformance.short_matches import short_options
from toprench.peer.conformance.trial import Trial
from toprench.peer.staging.fields import Amend, fields_of, unchanged
from toprench.protocol.crypto.signing import Identity
from toprench.protocol.errors import Reason, require
from toprench.protocol.games.registry import GAMES
from toprench.protocol.wire import messages as m
from toprench.protocol.wire.encoding import encode
from toprench.protocol.wire.entries import Entry
from toprench.protocol.wire.handshake import Keys
from toprench.protocol.wire.header import GUEST_SEAT, HOST_SEAT, Header, Seat


class MatchForTwo(LiveMatch):
    """A match that is not at a table, in steps that a case can stop between.

    `command` is the client's, so with "host" the kit has seat 1. A host also gets `flags`.
    """

    # Each is set by the step that makes it.
    probe: Probe
    keys: Keys
    header: Header
    # The match's reconnect secret.
    secret: bytes

    def __init__(
        self, trial: Trial, command: str, options: Mapping[str, object] | None = None
    ) -> None:
        super().__init__(trial)
        self.seat = GUEST_SEAT if command == "host" else HOST_SEAT
        self.client_seat = HOST_SEAT if command == "host" else GUEST_SEAT
        self.options = short_options(trial.game) if options is None else options
        self.identity = Identity(trial.rng.randbytes(32))
        self.flags: Sequence[str] = ()

    def connections(self) -> Mapping[Probe, Collection[int]]:
        return {self.probe: [self.seat]}

    async def connect(self) -> Probe:
        if self.seat == GUEST_SEAT:
            await self.trial.host(self.options, *self.flags)
            self.probe = await self.trial.dial()
        else:
            await self.trial.join()
            self.probe = await self.trial.accept()
        return self.probe

    async def shake_hands(self, **changes: object) -> None:
        begin = knock if self.seat == GUEST_SEAT else greet
        exchange = await begin(self.probe, self.trial.code.password, **changes)
        self.keys = await exchange.confirm()

    async def proposal(self, amend: Amend = unchanged) -> m.Introduce:
        """Our introduction, not yet sent. As the joiner we first hear the offer."""
        rules = GAMES[self.trial.game]
        seat = Seat("Kit", self.identity.key, self.trial.rng.randbytes(32))
        options = rules.configure(self.options)
        if self.seat == HOST_SEAT:
            self.header = Header.create(rules, options, [seat])
        else:
            offer = await self.their_header(offer=True)
            self.check_terms(offer, options)
            self.header = offer.with_seat(seat)
        self.header = replace(self.header, data=encode(amend(fields_of(self.header.data))))
        return self.keys.introduce(self.identity, self.seat, self.header)

    async def their_header(self, *, offer: bool = False, completes: bool = False) -> Header:
        message = await self.probe.expect(m.Introduce)
        with reading("introduce"):
            header = self.keys.read_introduction(message, self.client_seat, offer=offer)
            require(not completes or header.completes(self.header), Reason.BAD_INTRODUCTION)
        return header

    async def introduce(self, amend: Amend = unchanged) -> None:
        await self.probe.send(await self.proposal(amend))
        await self.introduced()

    async def introduced(self) -> None:
        if self.seat == HOST_SEAT:
            self.header = await self.their_header(completes=True)
        else:
            self.header = Header.decode(self.header.data)
        self.open_chain(self.header, {self.seat: self.identity})
        self.secret = self.keys.reconnect_secret(self.header)

    async def sync(self) -> None:
        await self.probe.send(self.sync_message())
        await self.hear_sync(self.probe)

    async def begin(self) -> "MatchForTwo":
        await self.connect()
        await self.sit_down()
        return self

    async def sit_down(self) -> None:
        await self.shake_hands()
        await self.introduce()
        await self.sync()

    async def ends_for(self, reason: str) -> None:
        """The client ends the connection for a fault that blames nobody."""
        await self.probe.says_bye("protocol", reason)
        await self.trial.client.exits(4)

    async def rejects(self, entry: bytes, reason: str) -> None:
        """The client catches this entry of ours, says why, and keeps the evidence."""
        wrong = Entry.decode(entry)

        def earlier(message: m.Message) -> bool:
            """An entry that links to the wrong one shows at once that it was taken."""
            linked = isinstance(message, m.Append) and wrong.hash(self.header) in message.entry
            return in_flight(message) and not linked

        await self.probe.says_bye("rejected", reason, earlier)
        await self.has_caught(entry, reason)
