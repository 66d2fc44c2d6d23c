"""A match between the kit and the client, from its first entry to the client's exit."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from functools import partial
from random import Random

from toprench.peer import system
from toprench.peer.conformance import hashes
from toprench.peer.conformance.findings import (
    Mismatch,
    Note,
    brief,
    fault_note,
    message_note,
    payload_note,
)
from toprench.peer.conformance.probe import Probe, is_resignation
from toprench.peer.conformance.trial import Trial
from toprench.peer.staging.chain import Chain
from toprench.peer.staging.choices import any_choice, improved_guess
from toprench.peer.staging.fields import body_of
from toprench.protocol.crypto.signing import Identity
from toprench.protocol.errors import Fault
from toprench.protocol.games.options import Options
from toprench.protocol.games.registry import GAMES
from toprench.protocol.games.toprench import GOLD, MOST_GUESSES, Guess, Toprench
from toprench.protocol.games.view import Choice, View
from toprench.protocol.match.player import SEED_SIZE
from toprench.protocol.wire import messages as m
from toprench.protocol.wire.entries import Entry
from toprench.protocol.wire.header import Header


def choose(view: View, rng: Random) -> Choice:
    """The kit's choice: at random, except that a Toprench guess keeps what is known to be right.

    Feedback by count teaches it nothing, so there it leaves gold to the client. Otherwise the
    client could not win, and the match would run to 100 games.
    """
    game = view.game
    if view.wants != "move" or not isinstance(game, Toprench):
        return any_choice(view, rng)
    guess = improved_guess(game.guesses[game.turn], rng)
    if game.options.feedback == "count" and not game.gold:
        return Guess(tuple(None if colour == GOLD else colour for colour in guess.places))
    return guess


class LiveMatch(ABC):
    """A match in which the kit honestly plays every seat but the client's, a step at a time.

    A subclass is one way to meet the client, and calls `open_chain` once it has the header. The
    steps raise `Mismatch` when the client does not do its part.
    """

    chain: Chain
    # The seats that the kit plays.
    seats: set[int]

    def __init__(self, trial: Trial) -> None:
        self.trial = trial

    @abstractmethod
    def connections(self) -> Mapping[Probe, Collection[int]]:
        """Our present connections, each with those of our seats that speak through it."""

    def check_terms(self, offer: Header, options: Options) -> None:
        """The client offers the game that it was asked to host."""
        rules = GAMES[self.trial.game]
        if (offer.game, offer.options) != (rules, options):
            raise Mismatch(
                message_note(game=rules.name, options=rules.named_options(options)),
                message_note(game=offer.game.name, options=offer.game.named_options(offer.options)),
            )

    def open_chain(self, header: Header, identities: Mapping[int, Identity]) -> None:
        seeds = {seat: self.trial.rng.randbytes(SEED_SIZE) for seat in identities}
        self.chain = Chain(header, identities, seeds)
        self.seats = set(identities)
        for seat in identities:
            self.chain.add_player(seat)

    def sync_message(self, count: int | None = None) -> m.Sync:
        """A `sync` that claims the first `count` entries, or all."""
        return m.Sync(len(self.chain.entries[:count]), self.chain.head(count))

    async def hear_sync(self, probe: Probe) -> None:
        """The client has all our entries, and no more."""
        await probe.expect(m.Sync, **vars(self.sync_message()))

    # Entries.

    def is_old(self, message: m.Message) -> bool:
        return isinstance(message, m.Append) and message.entry in self.chain.entries

    def _is_earlier(self, message: m.Message) -> bool:
        return self.is_old(message) or is_resignation(message)

    async def make_entry(self) -> bytes:
        """Append the entry that is due from one of our seats, and do not send it."""

        def make() -> bytes:
            mover = self.chain.mover
            if mover.wants:
                mover.choose(choose(mover.view(), self.trial.rng))
            return self.chain.advance()

        return await system.offload(make)

    async def hear_entry(self, kind: str | None = None) -> None:
        """Append the client's entry, which must be right and may have to be of this kind."""
        first, *others = self.connections()
        seat = self.chain.due_seat
        message = await first.expect(m.Append, self._is_earlier)
        try:
            await system.offload(partial(self.chain.accept, message.entry))
        except Fault as fault:
            got = f"{fault_note(fault).detail}: {payload_note(message.encode()).detail}"
            raise Mismatch(Note("right-entry"), Note("fault", got)) from fault
        if kind and (body := body_of(message.entry))["kind"] != kind:
            raise Mismatch(message_note(kind=kind), Note("message", brief(body)))
        self._check_solving(seat)
        await self.is_relayed(message.entry, others)

    def _check_solving(self, seat: int) -> None:
        """A bot that guesses at random would keep the kit for 100 games (KIT-5)."""
        game = self.chain.referee.game
        if isinstance(game, Toprench) and len(game.guesses[seat]) == MOST_GUESSES - 1:
            raise Mismatch(Note("solved"), Note("unsolved", str(MOST_GUESSES - 1)))

    async def is_relayed(self, entry: bytes, probes: Iterable[Probe]) -> None:
        def earlier(message: m.Message) -> bool:
            return self._is_earlier(message) and message != m.Append(entry)

        for probe in probes:
            await probe.expect(m.Append, earlier, entry=entry)

    async def step(self) -> None:
        """One entry, from whoever is due, reaches everyone."""
        seat = self.chain.due_seat
        if seat not in self.seats:
            await self.hear_entry()
            return
        entry = await self.make_entry()
        connections = self.connections()
        (own,) = (probe for probe, seats in connections.items() if seat in seats)
        await own.send(m.Append(entry))
        await self.is_relayed(entry, [probe for probe in connections if probe is not own])

    async def play(self, until: str | None = None, seat: int | None = None) -> None:
        """Until an entry of this kind is due from `seat` or from any of ours, or to the end."""
        seats = self.seats if seat is None else {seat}
        while due := self.chain.referee.due:
            if due.kind == until and due.seat in seats:
                return
            await self.step()
        if until:
            # The client's bot has resigned.
            raise Mismatch(message_note(kind=until), Note("match-over"))

    # Wrong entries.

    def false_opening(self) -> bytes:
        """The `coin-open` that is due, with a salt that was not committed to."""
        return self.chain.sign({"kind": "coin-open", "ext": {}, "value": 0, "salt": bytes(32)})

    def second_commit(self, seat: int) -> bytes:
        """A fork of this seat's first entry."""
        body = body_of(self.chain.entries[seat]) | {"hash": bytes(32)}
        return self.chain.sign(body, seat, number=seat)

    async def has_caught(self, entry: bytes, reason: str) -> None:
        """The client exits with the verdict on this entry, and has kept the evidence."""
        client = self.trial.client
        wrong = Entry.decode(entry)
        verdict = "forked" if reason == "fork" else "cheated"
        blame = {"seat": wrong.seat, "entry": wrong.number, "reason": reason}
        for probe in self.connections():
            await probe.aclose()
        await client.exits(1)
        event = await client.event("verdict", verdict=verdict, **blame)
        await self.trial.check_record(event, verdict=verdict, head=event.get("head"), **blame)

    # The end.

    def _sealers(self) -> set[int]:
        """Every seat of a table, and none of a match for two."""
        header = self.chain.header
        return set(range(len(header.seats))) if header.table else set()

    async def send_seals(self) -> None:
        """The chain is complete: send our seals if it is a table's, and `done`."""
        chain = self.chain
        for probe, seats in self.connections().items():
            seals = [hashes.seal(chain, seat) for seat in seats if chain.header.table]
            await probe.send(*seals, m.Done(chain.head()))

    async def exchange_seals(self) -> None:
        await self.send_seals()
        for probe, seats in self.connections().items():
            await self.hear_seals(probe, but=seats)

    async def hear_seals(self, probe: Probe, but: Collection[int] = ()) -> None:
        """All seals `but` these, and the client's `done`, which may not precede its own seal."""
        missing = self._sealers().difference(but)

        def take(message: m.Message) -> bool:
            if isinstance(message, m.Sealed):
                missing.discard(hashes.sealer(self.chain, message))
                return True
            return self._is_earlier(message)

        await probe.expect(m.Done, take, head=self.chain.head())
        if missing - self.seats:
            raise Mismatch(message_note(type="seal"), message_note(type="done"))
        while missing:
            sealed = await probe.expect(m.Sealed, is_resignation)
            missing.discard(hashes.sealer(self.chain, sealed))

    async def resign(self, seat: int | None = None) -> None:
        """End the match during the coin flip, by the resignation of `seat` or of our first."""
        await self.play("coin-open", seat)
        self.chain.mover.resign()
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
        """The match is over, so the client must print its result and have its record."""
        for probe in self.connections():
            await probe.send(m.Bye("leave"))
        for probe in self.connections():
            await probe.closes(lambda _: True)
            await probe.aclose()
        await self.trial.client.exits(0)
        await self.has_finished()

    async def has_resignation(self, event: str, seat: int) -> None:
        """The record that this event names has the seat's resignation, beside its chain."""
        named = await self.trial.client.event(event)
        await self.trial.check_record(named, resignations=[seat])

    async def has_finished(self) -> None:
        client = self.trial.client
        header, referee = self.chain.header, self.chain.referee
        head = referee.head.hex()
        event = await client.event(
            "finished", head=head, winners=referee.winners, totals=referee.totals
        )
        seals = sorted(self._sealers())
        await self.trial.check_record(event, verdict="valid", head=head, seals=seals)
        has_seat = len(self.seats) < len(header.seats)
        if header.table and has_seat and referee.game:
            await client.event("check", digits=hashes.check_digits(self.chain))
