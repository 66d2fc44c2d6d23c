"""A match in which the kit has several seats, and what a client must make of its ending.

What a table adds to the signatures is worked out here from the spec, and not by the client's code.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from random import Random

from toprench.peer import system
from toprench.peer.conformance.duel import check_going_on, check_solving, choose, judge
from toprench.peer.conformance.findings import Mismatch, Note, message_note
from toprench.peer.conformance.probe import Probe
from toprench.peer.conformance.trial import Trial
from toprench.peer.staging.fields import body_of
from toprench.protocol.crypto.hashing import hash32
from toprench.protocol.crypto.signing import Identity, verifies
from toprench.protocol.match.player import Player
from toprench.protocol.match.referee import Referee
from toprench.protocol.wire import messages as m
from toprench.protocol.wire.encoding import encode
from toprench.protocol.wire.entries import Entry, Resignation
from toprench.protocol.wire.handshake import Keys
from toprench.protocol.wire.header import Header

FEATURES = ("table", "next", "continues", "clock")


def sit_hash(keys: Keys, offer: Header, name: str, key: bytes, nonce: bytes) -> bytes:
    """What a `sit` on this connection signs."""
    return hash32("sit", keys.derive("binding"), offer.data, name, key, nonce)


class TableChain:
    """The chain of one match, and the seats of it that have these `identities`."""

    def __init__(self, header: Header, identities: Mapping[int, Identity], rng: Random) -> None:
        self.header = header
        self.identities = identities
        self.referee = Referee(header)
        self.entries: list[bytes] = []
        self.players = {
            seat: Player(header, seat, identity, rng.randbytes(32), self.referee)
            for seat, identity in identities.items()
        }
        self._rng = rng

    @property
    def due_seat(self) -> int:
        assert self.referee.due is not None
        return self.referee.due.seat

    def accept(self, entry: bytes) -> None:
        events = self.referee.accept(entry)
        for player in self.players.values():
            player.follow(events)
        self.entries.append(entry)

    async def take(self, entry: bytes) -> None:
        """Accept the client's entry, or fail the case."""
        seat = self.due_seat
        await judge(entry, self.accept)
        check_solving(self.referee, seat)

    async def make_entry(self) -> bytes:
        player = self.players[self.due_seat]

        def step() -> None:
            if player.wants:
                player.choose(choose(player.view(), self._rng))
            self.accept(player.sign())

        await system.offload(step)
        return self.entries[-1]

    def is_old(self, message: m.Message) -> bool:
        return isinstance(message, m.Append) and message.entry in self.entries

    def sync(self) -> m.Sync:
        return m.Sync(self.referee.count, self.referee.head)

    def _sign(self, seat: int, number: int, body: object) -> bytes:
        previous = self.referee.head_at(number)
        identity = self.identities[seat]
        return Entry.sign(self.header, identity, number, previous, seat, encode(body)).encode()

    def false_opening(self) -> bytes:
        """The `coin-open` that is due, with a salt that was not committed to."""
        body = {"kind": "coin-open", "ext": {}, "value": 0, "salt": bytes(32)}
        return self._sign(self.due_seat, self.referee.count, body)

    def second_commit(self, seat: int) -> bytes:
        """A fork of this seat's first entry."""
        return self._sign(seat, seat, body_of(self.entries[seat]) | {"hash": bytes(32)})

    def resignation(self, seat: int) -> bytes:
        """Our own seats do not learn of it, so they will not append it."""
        return Resignation.sign(self.header, self.identities[seat], seat).encode()

    def _seal_hash(self, seat: int) -> bytes:
        return hash32("seal", self.header.match_id, seat, self.referee.count, self.referee.head)

    def seal(self, seat: int) -> m.Sealed:
        return m.Sealed(bytes([seat]) + self.identities[seat].sign(self._seal_hash(seat)))

    def sealer(self, message: m.Sealed) -> int:
        """The seat whose seal this is. A wrong seal fails the case."""
        signature = message.seal[1:]
        for number, seat in enumerate(self.header.seats):
            fits = message.seal[:1] == bytes([number]) and len(signature) == 64
            if fits and verifies(seat.key, signature, self._seal_hash(number)):
                return number
        raise Mismatch(Note("right-seal"), message_note(type="seal", seal=message.seal))

    async def hear_seals(self, probe: Probe, seats: set[int]) -> None:
        """The seals of these seats and the client's `done`, which may not precede its own seal."""
        missing = set(seats) if self.header.table else set()

        def take(message: m.Message) -> bool:
            if isinstance(message, m.Sealed):
                missing.discard(self.sealer(message))
                return True
            return self.is_old(message) or isinstance(message, m.Resign)

        await probe.expect(m.Done, take, head=self.referee.head)
        if missing - self.players.keys():
            raise Mismatch(message_note(type="seal"), message_note(type="done"))
        while missing:
            missing.discard(self.sealer(await probe.expect(m.Sealed)))

    def say(self, seat: int, counter: int, data: bytes, kind: str = "chat") -> m.Say:
        signed = hash32("say", self.header.match_id, seat, counter, kind, data)
        return m.Say(seat, counter, kind, data, self.identities[seat].sign(signed))

    def check_digits(self) -> str | None:
        """None until the coin flip is over."""
        seats = len(self.header.seats)
        if self.referee.game is None:
            return None
        salts = [body_of(entry)["salt"] for entry in self.entries[seats : 2 * seats]]
        number = int.from_bytes(hash32("check", self.header.match_id, *salts))
        return f"{number % 1_000_000:06}"


class TableSide(ABC):
    """The kit's honest side of a table: every seat but the client's, however they are connected."""

    chain: TableChain

    def __init__(self, trial: Trial) -> None:
        self.trial = trial

    @abstractmethod
    async def send_entry(self, seat: int, entry: bytes) -> None:
        """Give the client this seat's entry, which is the last on our chain."""

    @abstractmethod
    async def hear_entry(self) -> None:
        """Take the client's entry."""

    @abstractmethod
    async def exchange_seals(self) -> None:
        """The chain is complete: send and hear all seals and `done`."""

    @abstractmethod
    def probes(self) -> list[Probe]:
        """Our present connections."""

    async def step(self) -> None:
        seat = self.chain.due_seat
        if seat in self.chain.players:
            await self.send_entry(seat, await self.chain.make_entry())
        else:
            await self.hear_entry()

    async def play(self, until: str | None = None, seat: int | None = None) -> None:
        """Until an entry of this kind is due from `seat` or from any of ours, or to the end."""
        seats = self.chain.players if seat is None else [seat]
        while (due := self.chain.referee.due) and not (due.kind == until and due.seat in seats):
            await self.step()
        check_going_on(self.chain.referee, until)

    async def resign(self, seat: int | None = None) -> None:
        """End the match during the coin flip, by the resignation of `seat` or of our first."""
        await self.play("coin-open", seat)
        self.chain.players[self.chain.due_seat].resign()
        await self.play()
        await self.exchange_seals()

    async def give_up(self) -> None:
        """The shortest proof that all is still well."""
        await self.resign()
        await self.leave()

    async def play_out(self) -> None:
        await self.play()
        await self.exchange_seals()
        await self.leave()

    async def leave(self) -> None:
        """All is sealed, so the client must print its result and have its record."""
        for probe in self.probes():
            await probe.send(m.Bye("leave"))
        for probe in self.probes():
            await probe.closes(lambda _: True)
            await probe.aclose()
        await self.trial.client.exits(0)
        await self.has_finished()

    async def has_finished(self) -> None:
        client = self.trial.client
        chain = self.chain
        referee = chain.referee
        head = referee.head.hex()
        event = await client.event(
            "finished", head=head, winners=referee.winners, totals=referee.totals
        )
        seats = list(range(len(chain.header.seats)))
        seals = seats if chain.header.table else []
        await self.trial.check_record(event, verdict="valid", head=head, seals=seals)
        has_seat = len(chain.players) < len(seats)
        if chain.header.table and has_seat and (digits := chain.check_digits()):
            await client.event("check", digits=digits)

    async def has_caught(self, entry: bytes, reason: str) -> None:
        """The client exits with the verdict on this entry, and has kept the evidence."""
        client = self.trial.client
        wrong = Entry.decode(entry)
        verdict = "forked" if reason == "fork" else "cheated"
        blame = {"seat": wrong.seat, "entry": wrong.number, "reason": reason}
        for probe in self.probes():
            await probe.aclose()
        await client.exits(1)
        event = await client.event("verdict", verdict=verdict, **blame)
        await self.trial.check_record(event, verdict=verdict, head=event.get("head"), **blame)
