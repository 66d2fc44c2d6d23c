"""Messages over one stream, with no timers and no queues."""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal

import trio

from toprench.peer.errors import LinkLost
from toprench.protocol.wire.frames import Frames
from toprench.protocol.wire.messages import Message, decode_message

# Sees each payload before it is sealed, or after it is opened.
Trace = Callable[[Literal["sent", "received"], bytes], None]

_BROKEN = (trio.BrokenResourceError, trio.ClosedResourceError)
_READ_SIZE = 65536


class Link:
    """Its methods raise `LinkLost`, and `Fault` for bytes that break the spec."""

    def __init__(self, stream: trio.abc.Stream, trace: Trace | None = None) -> None:
        self.stream = stream
        self.frames = Frames()
        self._trace = trace

    async def send(self, *messages: Message) -> None:
        await self.send_payload(*(message.encode() for message in messages))

    async def send_payload(self, *payloads: bytes) -> None:
        """Each is a frame of its own. They are written at once, and so tend to arrive together."""
        if self._trace:
            for payload in payloads:
                self._trace("sent", payload)
        try:
            await self.stream.send_all(b"".join(map(self.frames.frame, payloads)))
        except _BROKEN as error:
            raise LinkLost from error

    async def receive(self, silence: float = float("inf")) -> Message:
        return decode_message(await self.receive_payload(silence))

    async def receive_payload(self, silence: float = float("inf")) -> bytes:
        """`silence` bounds each wait for more bytes, so a large frame may take longer.

        A frame that came with the one before is given at once, and no other task has a turn.
        """
        while (payload := self.frames.next_payload()) is None:
            data = b""
            with trio.move_on_after(silence), suppress(*_BROKEN):
                data = bytes(await self.stream.receive_some(_READ_SIZE))
            if not data:
                raise LinkLost
            self.frames.feed(data)
        if self._trace:
            self._trace("received", payload)
        return payload

    async def aclose(self) -> None:
        with trio.CancelScope(shield=True):
            await trio.aclose_forcefully(self.stream)
