"""The kit's honest side of a match, in steps that a case can stop between."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from toprench.peer import system
from toprench.peer.conformance.findings import (
    Mismatch,
    Note,
    fault_note,
    message_note,
    payload_note,
)
from toprench.peer.conformance.handshake import greet, knock
from toprench.peer.conformance.probe import Probe, in_flight
from toprench.peer.conformance.short_matches import short_options
from toprench.peer.conformance.trial import Trial
from toprench.peer.staging.choices import any_choice, improved_guess
from toprench.peer.staging.fields import Amend, fields_of, unchanged
from toprench.protocol.crypto.signing import Identity
from toprench.protocol.errors import Fault, Reason, require
from toprench.protocol.games.game import Game
from toprench.protocol.games.options import Options
from toprench.protocol.games.registry import GAMES
from toprench.protocol.games.toprench import GOLD, MOST_GUESSES, Guess, Toprench
from toprench.protocol.games.view import Choice, View
from toprench.protocol.match.player import Player
from toprench.protocol.match.referee import Referee
from toprench.protocol.wire import messages as m
from toprench.protocol.wire.encoding import encode
from toprench.protocol.wire.entries import Entry
from toprench.protocol.wire.handshake import Keys
from toprench.protocol.wire.header import GUEST_SEAT, HOST_SEAT, Header, Seat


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


def terms_note(game: type[Game], options: Options) -> Note:
    return message_note(game=game.name, options=game.named_options(options))


async def judge(entry: bytes, accept: Callable[[bytes], object]) -> None:
    """Accept an entry of the client's, or fail the case."""
    try:
        await system.offload(partial(accept, entry))
    except Fault as fault:
        seen = payload_note(m.Append(entry).encode()).detail
        got = Note("fault", f"{fault_note(fault).detail}: {seen}")
        raise Mismatch(Note("right-entry"), got) from fault


def check_going_on(referee: Referee, awaited: str | None) -> None:
    """A bot that resigns has ended the match before the entry that a case was waiting for."""
    if awaited and referee.due is None:
        raise Mismatch(message_note(kind=awaited), Note("match-over"))


def check_solving(referee: Referee, seat: int) -> None:
    """A bot that guesses at random would keep the kit for 100 games (KIT-5)."""
    game = referee.game
    if isinstance(game, Toprench) and len(game.guesses[seat]) == MOST_GUESSES - 1:
        raise Mismatch(Note("solved"), Note("unsolved", str(MOST_GUESSES - 1)))


class Duel:
    """A match between the kit and the client, over one connection.

    `command` is the client's, so with "host" the kit has seat 1. A host also gets `flags`.
    """

    # Each is set by the step that makes it.
    probe: Probe
    keys: Keys
    header: Header
    player: Player
    referee: Referee
    # The match's reconnect secret.
    secret: bytes

    def __init__(
        self, trial: Trial, command: str, options: Mapping[str, object] | None = None
    ) -> None:
        self.trial = trial
        self.seat = GUEST_SEAT if command == "host" else HOST_SEAT
        self.client_seat = HOST_SEAT if command == "host" else GUEST_SEAT
        self.options = short_options(trial.game) if options is None else options
        self.rng = trial.rng
        self.identity = Identity(self.rng.randbytes(32))
        self.seed = self.rng.randbytes(32)
        self.entries: list[bytes] = []
        self.flags: Sequence[str] = ()

    async def connect(self) -> Probe:
        if self.seat == GUEST_SEAT:
            await self.trial.host(self.options, *self.flags)
            self.probe = await self.trial.dial()
        else:
            await self.trial.join()
            self.probe = await self.trial.accept()
        return self.probe

    async def seal(self, **changes: object) -> None:
        begin = knock if self.seat == GUEST_SEAT else greet
        exchange = await begin(self.probe, self.trial.code.password, **changes)
        self.keys = await exchange.confirm()

    async def proposal(self, amend: Amend = unchanged) -> m.Introduce:
        """Our introduction, not yet sent. As the joiner we first hear the offer."""
        rules = GAMES[self.trial.game]
        seat = Seat("Kit", self.identity.key, self.rng.randbytes(32))
        options = rules.configure(self.options)
        if self.seat == HOST_SEAT:
            self.header = Header.create(rules, options, [seat])
        else:
            offer = await self.their_header(offer=True)
            if (offer.game, offer.options) != (rules, options):
                raise Mismatch(terms_note(rules, options), terms_note(offer.game, offer.options))
            self.header = offer.with_seat(seat)
        self.header = replace(self.header, data=encode(amend(fields_of(self.header.data))))
        return self.keys.introduce(self.identity, self.seat, self.header)

    async def their_header(self, *, offer: bool = False, completes: bool = False) -> Header:
        message = await self.probe.expect(m.Introduce)
        try:
            header = self.keys.read_introduction(message, self.client_seat, offer=offer)
            require(not completes or header.completes(self.header), Reason.BAD_INTRODUCTION)
        except Fault as fault:
            raise Mismatch(message_note(type="introduce"), fault_note(fault)) from fault
        return header

    async def introduce(self, amend: Amend = unchanged) -> None:
        await self.probe.send(await self.proposal(amend))
        await self.introduced()

    async def introduced(self) -> None:
        if self.seat == HOST_SEAT:
            self.header = await self.their_header(completes=True)
        else:
            self.header = Header.decode(self.header.data)
        self.player = Player(self.header, self.seat, self.identity, self.seed)
        self.referee = self.player.referee
        self.secret = self.keys.reconnect_secret(self.header)

    async def sync(self) -> None:
        await self.probe.send(m.Sync(0, self.header.match_id))
        await self.probe.expect(m.Sync, count=0, head=self.header.match_id)

    async def begin(self) -> "Duel":
        await self.connect()
        await self.sit_down()
        return self

    async def sit_down(self) -> None:
        await self.seal()
        await self.introduce()
        await self.sync()

    def is_old(self, message: m.Message) -> bool:
        return isinstance(message, m.Append) and message.entry in self.entries

    async def hear_entry(self, accept: Callable[[bytes], object] | None = None) -> None:
        entry = (await self.probe.expect(m.Append, self.is_old)).entry
        await judge(entry, accept or self.player.accept)
        self.entries.append(entry)
        check_solving(self.referee, self.client_seat)

    async def make_entry(self) -> bytes:
        def step() -> bytes:
            if self.player.wants:
                self.player.choose(choose(self.player.view(), self.rng))
            return self.player.step().entry

        self.entries.append(await system.offload(step))
        return self.entries[-1]

    def sign(self, body: bytes, number: int | None = None) -> bytes:
        """Any body, as the next entry or in place of entry `number`."""
        number = self.referee.count if number is None else number
        previous = self.referee.head_at(number)
        return Entry.sign(self.header, self.identity, number, previous, self.seat, body).encode()

    async def play(self, until: str | None = None) -> None:
        """Until an entry of this kind is due from us, or to the end."""
        while (due := self.referee.due) and due != (self.seat, until):
            if due.seat == self.seat:
                await self.probe.send(m.Append(await self.make_entry()))
            else:
                await self.hear_entry()
        check_going_on(self.referee, until)

    async def give_up(self) -> None:
        """The shortest proof that all is still well: resign during the coin flip, and finish."""
        await self.play("coin-open")
        self.player.resign()
        await self.play()
        await self.finish()

    async def finish(self) -> None:
        await self.probe.send(m.Done(self.referee.head))
        await self.probe.expect(m.Done, self.is_old, head=self.referee.head)
        await self.leave()

    async def leave(self) -> None:
        """The chain is complete, so the client must print its result and have its record."""
        client = self.trial.client
        referee = self.referee
        await self.probe.send(m.Bye("leave"))
        await self.probe.closes(lambda _: True)
        await self.probe.aclose()
        await client.exits(0)
        head = referee.head.hex()
        event = await client.event(
            "finished", head=head, winners=referee.winners, totals=referee.totals
        )
        await self.trial.check_record(event, verdict="valid", head=head)

    async def ends_for(self, reason: str) -> None:
        """The client ends the connection for a fault that blames nobody."""
        await self.probe.says_bye("protocol", reason)
        await self.trial.client.exits(4)

    async def rejects(self, entry: bytes, reason: str) -> None:
        """The client catches this entry of ours, says why, and keeps the evidence."""
        client = self.trial.client
        verdict = "forked" if reason == "fork" else "cheated"
        wrong = Entry.decode(entry)

        def earlier(message: m.Message) -> bool:
            """An entry that links to the wrong one shows at once that it was taken."""
            linked = isinstance(message, m.Append) and wrong.hash(self.header) in message.entry
            return in_flight(message) and not linked

        await self.probe.says_bye("rejected", reason, earlier)
        await client.exits(1)
        blame = {"seat": self.seat, "entry": wrong.number, "reason": reason}
        event = await client.event("verdict", verdict=verdict, **blame)
        await self.trial.check_record(event, verdict=verdict, head=event.get("head"), **blame)
