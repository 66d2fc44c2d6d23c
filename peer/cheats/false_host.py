"""A host that speaks the protocol of a table by hand, so that a cheat can bend any step of it."""

import random
import secrets
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import trio

from toprench.peer import system
from toprench.peer.net.channel import Channel
from toprench.peer.net.handshake import greet
from toprench.peer.net.link import Link
from toprench.peer.staging.choices import simple_choice
from toprench.protocol.crypto.hashing import Context
from toprench.protocol.crypto.signing import Identity
from toprench.protocol.games.game import Game
from toprench.protocol.games.options import Options
from toprench.protocol.games.view import Choice
from toprench.protocol.match.player import SEED_SIZE, Player
from toprench.protocol.match.referee import Referee
from toprench.protocol.match.stage import Body, Kind
from toprench.protocol.wire import messages
from toprench.protocol.wire.carried import Carried
from toprench.protocol.wire.encoding import encode
from toprench.protocol.wire.entries import Entry
from toprench.protocol.wire.handshake import FEATURES
from toprench.protocol.wire.header import HOST_SEAT, NONCE_SIZE, Header, Seat
from toprench.protocol.wire.messages import Message

_M = TypeVar("_M", bound=Message)


class Puppet:
    """A seat that the cheater plays, with a throw-away key."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.identity = Identity(secrets.token_bytes(32))
        self.seed = secrets.token_bytes(SEED_SIZE)

    def new_seat(self) -> Seat:
        return Seat(self.name, self.identity.key, secrets.token_bytes(NONCE_SIZE))


@dataclass(eq=False)
class Victim:
    """An honest guest, as the cheating host has it."""

    name: str
    channel: Channel

    async def next(self, kind: type[_M]) -> _M:
        """Its next message of this kind, passing over any others. Raises `LinkLost`."""
        while not isinstance(message := await self.channel.receive(), kind):
            pass
        return message


async def admit(stream: trio.abc.Stream, password: bytes, nursery: trio.Nursery) -> Channel:
    link = Link(stream)
    _, keys = await greet(link, secrets.token_bytes(messages.ID_SIZE), lambda _: password)
    channel = Channel(link, keys)
    nursery.start_soon(channel.run)
    return channel


class FalseTable:
    """One chain of a cheating host. Left to itself, it plays and relays honestly.

    `members` are by seat. A seat whose player is absent has None.
    """

    def __init__(self, header: Header, members: Sequence[Puppet | Victim | None]) -> None:
        self.header = header
        self.referee = Referee(header)
        by_seat = list(enumerate(members))
        self.victims = {seat: each for seat, each in by_seat if isinstance(each, Victim)}
        self.puppets = {seat: each for seat, each in by_seat if isinstance(each, Puppet)}
        self.players = {
            seat: Player(header, seat, puppet.identity, puppet.seed, self.referee)
            for seat, puppet in self.puppets.items()
        }
        self.entries: list[bytes] = []
        self._rng = random.SystemRandom()

    def tell_all(self, message: Message) -> None:
        for victim in self.victims.values():
            victim.channel.send(message)

    def context(self, seat: int = HOST_SEAT) -> Context:
        return Context(self.header.match_id, self.referee.head, seat)

    def sign(self, kind: str, body: Body, seat: int = HOST_SEAT) -> messages.Append:
        """The next entry, with any body. It does not go on the chain."""
        referee = self.referee
        data = encode({**body, "kind": kind, "ext": {}})
        identity = self.puppets[seat].identity
        entry = Entry.sign(self.header, identity, referee.count, referee.head, seat, data)
        return messages.Append(entry.encode())

    def accept(self, entry: bytes) -> None:
        events = self.referee.accept(entry)
        self.entries.append(entry)
        for player in self.players.values():
            player.follow(events)

    def _honest_entry(self, player: Player) -> bytes:
        if player.wants:
            choice: Choice = simple_choice(player.view(), self._rng)
            player.choose(choice)
        return player.sign()

    async def step(self) -> None:
        """Make the entry that is due or wait for it, and pass it on."""
        assert self.referee.due is not None
        seat = self.referee.due.seat
        if seat in self.players:
            entry = await system.offload(lambda: self._honest_entry(self.players[seat]))
        else:
            entry = (await self.victims[seat].next(messages.Append)).entry
        await system.offload(lambda: self.accept(entry))
        for other, victim in self.victims.items():
            if other != seat:
                victim.channel.send(messages.Append(entry))

    async def play_until(self, reached: Callable[[], object]) -> None:
        while self.referee.due and not reached():
            await self.step()

    async def play_to(self, seat: int, kind: Kind) -> None:
        """Play until this entry is due."""
        await self.play_until(lambda: self.referee.due == (seat, kind))

    async def finish(self) -> None:
        """Play to the end, and pass every seal round."""
        await self.play_until(lambda: False)
        for player in self.players.values():
            self.tell_all(messages.Sealed(player.seal()))
        for victim in self.victims.values():
            self.tell_all(await victim.next(messages.Sealed))
        self.tell_all(messages.Done(self.referee.head))


# Stops a guest's program, cuts its record back to so many entries, and waits for it to resume.
Mishap = Callable[[Victim, Header, int], Awaitable[None]]


class FalseHost:
    """The cheater, with the honest guests who have given its code.

    It has the first of `names`, and `spare_names` for any further seats that it wants to play.
    `mishap` is no power of a host's: it is the bad luck that a cheat may have to wait for.
    """

    def __init__(
        self, game: type[Game], options: Options, names: Sequence[str], mishap: Mishap
    ) -> None:
        self.mishap = mishap
        self.game = game
        self.options = options
        self.own = Puppet(names[0])
        self.spare_names = names[1:]
        self.victims: list[Victim] = []
        # What the cheater has found out that it should not have, if it tried to.
        self.tiles_seen: int | None = None

    def offer(self, seats: int, carried: Carried | None = None) -> Header:
        host = [self.own.new_seat()]
        return Header.create(
            self.game, self.options, host, wanted=seats, table=True, carried=carried
        )

    def introduce(self, victim: Victim, header: Header) -> messages.Introduce:
        return victim.channel.keys.introduce(self.own.identity, HOST_SEAT, header, FEATURES)

    def offer_again(self, victim: Victim, offer: Header) -> None:
        """Send an offer to a guest who has had one before."""
        victim.channel.send(messages.Offer(offer.data, self.introduce(victim, offer).signature))

    def show_header(self, victim: Victim, header: Header) -> None:
        sitters = tuple(messages.Sitter(seat.name, seat.key, seat.bot) for seat in header.seats)
        victim.channel.send(messages.Roster(len(sitters), sitters))
        victim.channel.send(self.introduce(victim, header))

    async def open_table(
        self, *guests: Puppet | Victim, absent: Seat | None = None, offer: Header | None = None
    ) -> FalseTable:
        """Seat these after the host, and last a player who is `absent`, and begin the match."""
        members = [self.own, *guests, *([None] if absent else [])]
        offer = offer or self.offer(len(members))
        seats = [await self._seat(guest, offer) for guest in guests]
        header = offer.with_seat(*seats, *([absent] if absent else []))
        table = FalseTable(header, members)
        for victim in table.victims.values():
            self.show_header(victim, header)
            await victim.next(messages.Introduce)
        table.tell_all(messages.Sync(0, header.match_id))
        return table

    async def _seat(self, guest: Puppet | Victim, offer: Header) -> Seat:
        if isinstance(guest, Puppet):
            return guest.new_seat()
        guest.channel.send(self.introduce(guest, offer))
        return guest.channel.keys.read_sit(await guest.next(messages.Sit), offer)
