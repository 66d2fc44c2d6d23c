"""The cheats that only a table allows, each played by its host against honest Peers."""

import os
import secrets
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import trio

from toprench.peer import system
from toprench.peer import updates as u
from toprench.peer.addresses import LOOPBACK, Address
from toprench.peer.bots import make_bot
from toprench.peer.cheats import hosting
from toprench.peer.cheats import witnesses as seen
from toprench.peer.cheats.false_host import FalseHost, Victim, admit
from toprench.peer.cheats.witnesses import Defence, Eyewitness, Test
from toprench.peer.errors import LinkLost
from toprench.peer.net.link import Trace
from toprench.peer.peer import Peer
from toprench.protocol.errors import Reason
from toprench.protocol.games.registry import GAMES
from toprench.protocol.wire.code import COUNT, JoinCode
from toprench.protocol.wire.header import Header
from toprench.protocol.wire.record import RecordReader, begin_record

# How long the honest side may say nothing before a cheat counts as not stopped.
_PATIENCE_SECONDS = 30


@dataclass(frozen=True)
class TableCheat:
    """A cheat by a host, the match to try it in, and the test of whether it was stopped.

    `options` go by their wire names. Of the `seats`, so many are `honest`.
    """

    trick: Callable[[FalseHost], Awaitable[None]]
    game: str
    options: Mapping[str, object]
    test: Test
    seats: int = 3
    honest: int = 2

    @property
    def name(self) -> str:
        return self.trick.__name__.replace("_", "-")


# A cheat that has to wait for its turn gets the longest match, and ends it long before.
_LIMBO = {"colours": 5, "games": 100}
_PENTA = {"colours": 5, "games": 100}
_GUERRA = {"colours": 3}
_FALSE_GIFT = seen.caught(Reason.FALSE_GIFT)
_NOT_HELD = seen.caught(Reason.TILE_NOT_HELD)

_GALLERY = (
    TableCheat(hosting.false_gift, "limbo", _LIMBO, _FALSE_GIFT),
    TableCheat(hosting.gift_from_receiver, "limbo", _LIMBO, _FALSE_GIFT),
    TableCheat(hosting.league, "penta", {"colours": 6, "games": 100}, _NOT_HELD, 6, honest=1),
    TableCheat(hosting.two_chains, "limbo", _LIMBO, seen.chains_parted),
    TableCheat(hosting.two_headers, "guerra", _GUERRA, seen.digits_differ),
    TableCheat(hosting.header_twice, "guerra", _GUERRA, seen.header_refused, honest=1),
    TableCheat(hosting.early_resignation, "guerra", _GUERRA, seen.resignation_held, honest=1),
    TableCheat(hosting.forged_chat, "guerra", _GUERRA, seen.chat_dropped),
    TableCheat(hosting.forged_seal, "guerra", _GUERRA, seen.seal_refused),
    TableCheat(hosting.false_score, "guerra", _GUERRA | {"games": 2}, seen.score_refused, 4),
    TableCheat(hosting.hands_swapped, "penta", _PENTA, seen.history_refused, 2, honest=1),
)

TABLE_CHEATS: Mapping[str, TableCheat] = {cheat.name: cheat for cheat in _GALLERY}


@dataclass(frozen=True)
class Attempt:
    """How a cheat went. `defence` is None if the witnesses do not show that it was stopped."""

    witnesses: Sequence[Eyewitness]
    defence: Defence | None
    # How many secret tiles the cheater could read, where it tried to.
    tiles_seen: int | None


@dataclass(frozen=True)
class _Guest:
    """An honest player's program."""

    peer: Peer
    witness: Eyewitness
    gone: trio.Event

    async def join(self, code: JoinCode, address: Address) -> None:
        await self.peer.join(code, address)
        self.gone.set()


def _cut_record(record: Path, count: int) -> None:
    """Keep the first `count` items."""
    with record.open("rb") as file:
        reader = RecordReader(file)
        kept = sum(len(item.encode()) for item in islice(reader, count))
    os.truncate(record, len(begin_record(reader.header)) + kept)


class HonestTable:
    """Honest Peers with bots, for a cheating host to try one cheat on.

    `names` has one for each seat: the honest players', then the host's, then its puppets'. Each
    honest player has one of `homes`. `notify` is given each update with its witness.
    """

    def __init__(
        self,
        cheat: TableCheat,
        names: Sequence[str],
        homes: Sequence[Path],
        notify: Callable[[Eyewitness, u.Update], None] = lambda witness, update: None,
    ) -> None:
        game = GAMES[cheat.game]
        options = game.configure(cheat.options, cheat.seats)
        self._cheat = cheat
        self._host = FalseHost(game, options, names[cheat.honest : cheat.seats], self._mishap)
        self._witnesses = [Eyewitness(names[n], is_first=n == 0) for n in range(cheat.honest)]
        self._homes = homes
        self._notify = notify
        self._news = trio.Event()
        self._guests: dict[Victim, _Guest] = {}
        # These exist while `play` runs.
        self._listener: trio.abc.Listener[trio.abc.Stream]
        self._address: Address
        self._playing: trio.Nursery
        self._cheating: trio.Nursery

    async def play(
        self, level: str = "easy", delay: float = 0, trace: Trace | None = None
    ) -> Attempt:
        """Play over loopback, until the witnesses show the cheat to have failed, or fall silent."""
        peers = [
            self._peer(witness, home, level, delay, trace)
            for witness, home in zip(self._witnesses, self._homes, strict=False)
        ]
        (self._listener,), port = await system.listen(LOOPBACK, 0)
        self._address = Address(LOOPBACK, port)
        async with self._listener, trio.open_nursery() as self._cheating:
            async with trio.open_nursery() as self._playing:
                await self._gather(peers)
                self._cheating.start_soon(self._try_the_trick)
                await self._await_defence()
                for peer in peers:
                    peer.leave()
            self._cheating.cancel_scope.cancel()
        return Attempt(self._witnesses, self._cheat.test(self._witnesses), self._host.tiles_seen)

    def _peer(
        self, witness: Eyewitness, home: Path, level: str, delay: float, trace: Trace | None
    ) -> Peer:
        def notify(update: u.Update) -> None:
            witness.updates.append(update)
            self._notify(witness, update)
            self._news.set()

        bot = make_bot(level)
        trace = trace if witness.is_first else None
        # A bot that stays takes up any offer of another match that it finds nothing wrong with.
        return Peer(
            home, witness.name, notify=notify, bot=bot, delay=delay, stays=True, trace=trace
        )

    async def _gather(self, peers: Sequence[Peer]) -> None:
        code = JoinCode.from_number(secrets.randbelow(COUNT))
        for peer, witness in zip(peers, self._witnesses, strict=True):
            guest = _Guest(peer, witness, trio.Event())
            self._playing.start_soon(guest.join, code, self._address)
            channel = await admit(await self._listener.accept(), code.password, self._cheating)
            victim = Victim(witness.name, channel)
            self._host.victims.append(victim)
            self._guests[victim] = guest

    async def _mishap(self, victim: Victim, header: Header, count: int) -> None:
        guest = self._guests[victim]
        guest.peer.leave()
        await guest.gone.wait()
        _cut_record(guest.witness.records[-1], count)
        self._playing.start_soon(guest.peer.resume, header.match_id.hex(), self._address)
        secret = victim.channel.keys.reconnect_secret(header)
        victim.channel = await admit(await self._listener.accept(), secret, self._cheating)

    async def _try_the_trick(self) -> None:
        with suppress(LinkLost):
            await self._cheat.trick(self._host)

    async def _await_defence(self) -> None:
        with suppress(trio.TooSlowError):
            while self._cheat.test(self._witnesses) is None:
                self._news = trio.Event()
                with trio.fail_after(_PATIENCE_SECONDS):
                    await self._news.wait()
