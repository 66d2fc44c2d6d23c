"""A sealed connection that keeps itself alive, and never makes its sender wait."""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, count

import trio

from toprench.peer.errors import LinkLost
from toprench.peer.net.link import Link
from toprench.protocol.errors import Fault, Reason
from toprench.protocol.wire import limits
from toprench.protocol.wire.handshake import Keys
from toprench.protocol.wire.messages import Append, Bye, Message, Ping, Pong, Unknown

PING_SECONDS = 4
SILENCE_SECONDS = 12
_FAREWELL_SECONDS = 1
_PONG_SECONDS = 3
# A peer that sends pings and reads nothing must not fill our memory with pongs.
_MOST_WAITING = 64
_MOST_UNREAD = 1024
# How many messages are read ahead: one from each seat of a full table.
_MOST_AHEAD = limits.SEATS
# One read can bring thousands of messages, and the other tasks need their turns.
_MOST_IN_A_TURN = 32
_BROKEN_STREAM = (Reason.BAD_SEAL, Reason.BAD_FRAME_SIZE)

# Messages that are written at once.
_Write = Sequence[Message]


class Channel:
    """A sealed connection. `run` must be running, in a task of its own, for anything to move."""

    def __init__(self, link: Link, keys: Keys) -> None:
        self.keys = keys
        self._link = link
        self._held: list[Message] = []
        self._to_send, self._outgoing = trio.open_memory_channel[Iterable[_Write]](math.inf)
        self._arrived, self._incoming = trio.open_memory_channel[Message | Fault](_MOST_AHEAD)
        # What has been taken from `_incoming` to be looked at.
        self._ahead: deque[Message | Fault] = deque()
        self._scope = trio.CancelScope()
        self._ended = trio.Event()
        self._pong = trio.Event()

    def send(self, message: Message) -> None:
        write, self._held = [*self._held, message], []
        self._queue([write])

    def send_with_next(self, message: Message) -> None:
        """Hold a message back until another is sent, which is a ping at the latest."""
        self._held.append(message)

    def send_each(self, messages: Iterable[Message]) -> None:
        """Take each only when the one before has gone, so that a long run fills no memory."""
        held, self._held = self._held, []
        self._queue([message] for message in chain(held, messages))

    def _queue(self, writes: Iterable[_Write]) -> None:
        """The connection is given up if the other end leaves too much unread."""
        if self._to_send.statistics().current_buffer_used < _MOST_UNREAD:
            self._to_send.send_nowait(writes)
        else:
            self.abort()

    async def receive(self) -> Message:
        """The next message that is not about the connection itself, or `LinkLost` or `Fault`."""
        try:
            item = self._ahead.popleft() if self._ahead else await self._incoming.receive()
        except trio.EndOfChannel:
            raise LinkLost from None
        if isinstance(item, Fault):
            raise item
        return item

    def entries_ahead(self) -> Iterator[bytes]:
        """The entries that have arrived and come next. One that is taken is not received again.

        They may be taken on another thread, while nobody is in `receive`.
        """
        with suppress(trio.WouldBlock, trio.EndOfChannel, trio.ClosedResourceError):
            while len(self._ahead) < _MOST_AHEAD:
                self._ahead.append(self._incoming.receive_nowait())
        return self._take_entries()

    def _take_entries(self) -> Iterator[bytes]:
        while self._ahead and isinstance(first := self._ahead[0], Append):
            self._ahead.popleft()
            yield first.entry

    async def answers_ping(self) -> bool:
        if self._pong.is_set():
            self._pong = trio.Event()
        self._send_if_room(Ping())
        with trio.move_on_after(_PONG_SECONDS) as waiting:
            await self._pong.wait()
        return not waiting.cancelled_caught

    def abort(self) -> None:
        self._scope.cancel()

    async def close(self, bye: Bye) -> None:
        """Say goodbye and wait a moment for the other end to hang up, even if cancelled.

        Hanging up first, with bytes unread, would reset the connection and could lose the bye.
        """
        self.send(bye)
        self._incoming.close()
        with trio.move_on_after(_FAREWELL_SECONDS, shield=True):
            await self._ended.wait()
        self.abort()

    async def run(self) -> None:
        try:
            with self._scope:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(self._write)
                    nursery.start_soon(self._ping)
                    await self._read()
                    self.abort()
        finally:
            self._arrived.close()
            self._ended.set()
            await self._link.aclose()

    async def _read(self) -> None:
        with suppress(LinkLost):
            for number in count(1):
                if number % _MOST_IN_A_TURN == 0:
                    await trio.lowlevel.checkpoint()
                item: Message | Fault
                try:
                    item = await self._link.receive(SILENCE_SECONDS)
                except Fault as fault:
                    if fault.reason in _BROKEN_STREAM:
                        return
                    item = fault
                if isinstance(item, Ping):
                    self._send_if_room(Pong())
                elif isinstance(item, Pong):
                    self._pong.set()
                elif not isinstance(item, Unknown):
                    await self._hand_over(item)
                    if isinstance(item, Bye):
                        return

    async def _hand_over(self, item: Message | Fault) -> None:
        """Wait only for room, so that what came together is found together."""
        with suppress(trio.BrokenResourceError):
            try:
                self._arrived.send_nowait(item)
            except trio.WouldBlock:
                await self._arrived.send(item)

    async def _write(self) -> None:
        # If this fails, the reader still takes what has arrived, and then finds the end itself.
        with suppress(LinkLost):
            async for writes in self._outgoing:
                for write in writes:
                    await self._link.send(*write)
                    if isinstance(write[-1], Bye):
                        return

    async def _ping(self) -> None:
        while True:
            await trio.sleep(PING_SECONDS)
            self._send_if_room(Ping())

    def _send_if_room(self, message: Message) -> None:
        if self._to_send.statistics().current_buffer_used < _MOST_WAITING:
            self.send(message)
