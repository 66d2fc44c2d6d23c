"""The kit as one joiner or one spectator of a table that the client hosts."""

from collections.abc import Sequence

from toprench.peer.conformance.findings import Mismatch, message_note, reading
from toprench.peer.conformance.handshake import FEATURES, knock, resuming
from toprench.peer.conformance.hashes import return_secret, sit_hash, watch_secret
from toprench.peer.conformance.probe import Probe, is_resignation
from toprench.peer.conformance.trial import Trial
from toprench.protocol.crypto.hashing import hash32
from toprench.protocol.crypto.signing import Identity
from toprench.protocol.errors import Reason, require
from toprench.protocol.text import clean_text
from toprench.protocol.wire import limits
from toprench.protocol.wire import messages as m
from toprench.protocol.wire.handshake import Keys
from toprench.protocol.wire.header import HOST_SEAT, Header


class Caller:
    """One who dials the client, with one connection at a time."""

    # Each is set by the step that makes it.
    probe: Probe
    keys: Keys
    # The password with which it redials.
    secret: bytes

    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        # The seats of the last `lobby` that it has heard.
        self.lobby: Sequence[m.Sitter] = ()

    async def dial(self, password: bytes, **changes: object) -> None:
        self.probe = await self.trial.dial()
        self.keys = await (await knock(self.probe, password, **changes)).confirm()

    def takes_lobby(self, message: m.Message) -> bool:
        if isinstance(message, m.Roster):
            self.lobby = message.seats
        return isinstance(message, m.Roster)

    def read(self, message: m.Introduce, *, offer: bool = False) -> Header:
        with reading("introduce"):
            return self.keys.read_introduction(message, HOST_SEAT, offer=offer)

    async def hear_header(self, header: Header) -> None:
        self.read(await self.probe.expect(m.Introduce, self.takes_lobby, header=header.data))


class KitSpectator(Caller):
    """A spectator of the client's match."""

    async def connect(self) -> "KitSpectator":
        await self.dial((await self.trial.watch_code()).password, mode="watch")
        self.secret = watch_secret(self.keys)
        self._forbid_chat()
        return self

    async def redial(self) -> None:
        await self.probe.aclose()
        await self.dial(self.secret, **resuming(self.secret))
        self._forbid_chat()

    def _forbid_chat(self) -> None:
        def is_private(message: m.Message) -> bool:
            if isinstance(message, m.Say):
                return message.kind not in ("away", "back")
            return isinstance(message, m.Chat)

        self.probe.forbidden = is_private

    async def greet(self, header: Header) -> None:
        """Step 1 of following."""
        await self.hear_header(header)
        await self.probe.expect(m.Sync)

    async def follow(self, entries: Sequence[bytes]) -> None:
        for entry in entries:
            await self.probe.expect(m.Append, is_resignation, entry=entry)


class KitJoiner(Caller):
    """A joiner of the client's table, in steps that a case can stop between."""

    offer: Header
    header: Header
    number: int

    def __init__(self, trial: Trial, name: str) -> None:
        super().__init__(trial)
        self.name = name
        self.identity = Identity(trial.rng.randbytes(32))
        self.nonce = b""
        self.features: tuple[str, ...] = FEATURES

    async def dial(self, password: bytes, **changes: object) -> None:
        await super().dial(password, **changes)
        if "return" in self.features:
            # A host with no offer may say so after each `sync` of ours.
            self.probe.ignored = lambda message: isinstance(message, m.Withdraw)

    async def connect(self) -> None:
        await self.dial(self.trial.code.password)
        self.secret = return_secret(self.keys)
        self._take_offer(await self.probe.expect(m.Introduce))

    async def come_back(self) -> None:
        """A new connection to the lobby, before there is a header."""
        await self.dial(self.secret, **resuming(self.secret))
        self._take_offer(await self.probe.expect(m.Introduce))

    async def hear_offer(self) -> None:
        """A further offer. What is still on its way about the last one is passed over."""

        def earlier(message: m.Message) -> bool:
            return isinstance(message, m.Roster | m.Sealed)

        offer = await self.probe.expect(m.Offer, earlier)
        self._take_offer(m.Introduce(HOST_SEAT, offer.header, offer.signature))

    def _take_offer(self, message: m.Introduce) -> None:
        self.offer = self.read(message, offer=True)
        if not self.offer.table:
            raise Mismatch(message_note(requires=["table"]), message_note(requires=[]))
        self.nonce = self.trial.rng.randbytes(32)
        self.lobby = ()

    def sitting(self) -> m.Sit:
        key = self.identity.key
        signed = sit_hash(self.keys, self.offer, self.name, key, self.nonce)
        offer = hash32("match", self.offer.data)
        return m.Sit(offer, self.name, key, self.nonce, self.identity.sign(signed), self.features)

    async def sit(self) -> None:
        await self.probe.send(self.sitting())
        while self.identity.key not in [sitter.key for sitter in self.lobby]:
            self.takes_lobby(await self.probe.expect(m.Roster))

    async def take_header(self) -> None:
        """Step 5 of meeting, with the checks of LOBBY-3."""
        header = self.read(await self.probe.expect(m.Introduce, self.takes_lobby))
        sitters = [(seat.name, seat.key, seat.bot) for seat in header.seats]
        seats = [(seat.name, seat.key, seat.nonce, seat.bot) for seat in header.seats]
        own = clean_text(self.name, limits.NAME), self.identity.key, self.nonce, False
        with reading("introduce"):
            require(header.completes(self.offer), Reason.BAD_INTRODUCTION)
            require(sitters == list(self.lobby) and own in seats[1:], Reason.BAD_INTRODUCTION)
        self.header = header
        self.number = seats.index(own)
        self.secret = self.keys.reconnect_secret(header)

    async def introduce(self) -> None:
        introduction = self.keys.introduce(self.identity, self.number, self.header, self.features)
        await self.probe.send(introduction)

    async def redial(self) -> None:
        """A new connection for the same match, up to the `sync`."""
        await self.dial(self.secret, **resuming(self.secret))
        await self.hear_header(self.header)
        await self.introduce()
