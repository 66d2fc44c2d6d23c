"""A sealed connection that keeps itself alive, and never makes its sender wait."""

import math
from collections.abc import Iterable
from contextlib import suppress

import trio

from toprench.peer.errors import LinkLost
from toprench.peer.net.link import Link
from toprench.protocol.errors import Fault, Reason
from toprench.protocol.wire.handshake import Keys
from toprench.protocol.wire.messages import Bye, Message, Ping, Pong, Unknown

PING_SECONDS = 4
SILENCE_SECONDS = 12
_FAREWELL_SECONDS = 1
_PONG_SECONDS = 3
# A peer that sends pings and reads nothing must not fill our memory with pongs.
_MOST_WAITING = 64
_MOST_UNREAD = 1024
_BROKEN_STREAM = (Reason.BAD_SEAL, Reason.BAD_FRAME_SIZE)


class Channel:
    """A sealed connection. `run` must be running, in a task of its own, for anything to move."""

    def __init__(self, link: Link, keys: Keys) -> None:
        self.keys = keys
        self._link = link
        self._to_send, self._outgoing = trio.open_memory_channel[Iterable[Message]](math.inf)
        self._arrived, self._incoming = trio.open_memory_channel[Message | Fault](4)
        self._scope = trio.CancelScope()
        self._ended = trio.Event()
        self._pong = trio.Event()

    def send(self, message: Message) -> None:
        self.send_each([message])

    def send_each(self, messages: Iterable[Message]) -> None:
        """Take each message only when the one before has gone, so that a long run fills no memory.

        The connection is given up if the other end leaves too much unread.
        """
        if self._to_send.statistics().current_buffer_used < _MOST_UNREAD:
            self._to_send.send_nowait(messages)
        else:
            self.abort()

    async def receive(self) -> Message:
        """The next message that is not about the connection itself, or `LinkLost` or `Fault`."""
        try:
            item = await self._incoming.receive()
        except trio.EndOfChannel:
            raise LinkLost from None
        if isinstance(item, Fault):
            raise item
        return item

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
            while True:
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
                    with suppress(trio.BrokenResourceError):
                        await self._arrived.send(item)
                    if isinstance(item, Bye):
                        return

    async def _write(self) -> None:
        # If this fails, the reader still takes what has arrived, and then finds the end itself.
        with suppress(LinkLost):
            async for messages in self._outgoing:
                for message in messages:
                    await self._link.send(message)
                    if isinstance(message, Bye):
                        return

    async def _ping(self) -> None:
        while True:
            await trio.sleep(PING_SECONDS)
            self._send_if_room(Ping())

    def _send_if_room(self, message: Message) -> None:
        if self._to_send.statistics().current_buffer_used < _MOST_WAITING:
            self.send(message)
