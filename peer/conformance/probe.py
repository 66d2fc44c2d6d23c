"""The kit's end of a connection. It can send anything, and says what it was waiting for."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

import trio

from toprench.peer.conformance.findings import (
    Mismatch,
    Note,
    brief,
    fault_note,
    message_note,
    payload_note,
    silence_note,
)
from toprench.peer.errors import LinkLost
from toprench.peer.net.link import Link
from toprench.peer.staging.fields import Fields
from toprench.protocol.errors import Fault
from toprench.protocol.wire import messages
from toprench.protocol.wire.encoding import encode
from toprench.protocol.wire.handshake import Keys
from toprench.protocol.wire.messages import M, Message, decode_message

Sendable = Message | Mapping[str, object] | bytes
Ignore = Callable[[Message], bool]

# A payload that does not decode. Sent after a fault, it makes a client that has missed the fault
# give another reason at once, and not keep the kit waiting.
UNREADABLE = b"\xc1"
_ASIDES = (
    messages.Pong,
    messages.Chat,
    messages.Rematch,
    messages.Say,
    messages.Presence,
    messages.Unknown,
)
_QUIET_PINGS = 5
_QUIET_SECONDS = 0.05


class Heard(NamedTuple):
    """A message that has arrived, or with None for `message` the end of the connection."""

    message: Message | None
    note: Note
    payload: bytes = b""


def _nothing(message: Message) -> bool:
    return False


def in_flight(message: Message) -> bool:
    """What an honest client may have sent before it read our fault."""
    return isinstance(message, messages.Sync | messages.Append | messages.Resign)


def is_resignation(message: Message) -> bool:
    return isinstance(message, messages.Resign)


def is_ending(message: Message) -> bool:
    return isinstance(message, messages.Sealed | messages.Done)


def is_rejection(message: Message) -> bool:
    return isinstance(message, messages.Bye) and message.reason == "rejected"


class Probe:
    """One connection to the client. All that it sends is noted in `sent`.

    Its methods raise `Mismatch` when the client does not do what they wait for.
    """

    def __init__(
        self, stream: trio.abc.Stream, nursery: trio.Nursery, patience: float, sent: list[Note]
    ) -> None:
        self.link = Link(stream)
        # Fields that go into every message.
        self.extra: Fields = {}
        # The most bytes in one write.
        self.piece: int | None = None
        # The bytes of the message that `expect` last gave.
        self.payload = b""
        # The messages that are passed over, and those that fail the case, whenever they come.
        self.ignored: Ignore = _nothing
        self.forbidden: Ignore = _nothing
        # Whether a `bye` or the end of the connection has been heard.
        self.has_ended = False
        self._nursery = nursery
        self._patience = patience
        self._sent = sent
        self._sending = trio.Lock()
        self._inbox: trio.MemoryReceiveChannel[Heard] | None = None

    def seal(self, keys: Keys) -> None:
        """From here on pings are answered, whatever the case is busy with."""
        self.link.frames.seal(*keys.frame_keys())
        arrived, self._inbox = trio.open_memory_channel[Heard](16)
        self._nursery.start_soon(self._listen, arrived)

    async def send(self, *items: Sendable, spoil: Callable[[bytes], bytes] | None = None) -> bytes:
        """Send them in one write, and give the last payload. `spoil` changes the framed bytes."""
        payloads = [self._payload(item) for item in items]
        self._sent += map(payload_note, payloads)
        async with self._sending:
            data = b"".join(map(self.link.frames.frame, payloads))
            if spoil:
                data = spoil(data)
                self._sent.append(Note("bytes", brief(data[:12].hex(" ") + f"..{len(data)}")))
            await self._write(data)
        return payloads[-1]

    def _payload(self, item: Sendable) -> bytes:
        if isinstance(item, bytes):
            return item
        fields = item.fields() if isinstance(item, Message) else item
        return encode({**fields, **self.extra})

    async def _write(self, data: bytes) -> None:
        # If this fails, what the case waits for next will not come, and that is what it reports.
        with (
            trio.move_on_after(self._patience),
            suppress(trio.BrokenResourceError, trio.ClosedResourceError),
        ):
            size = self.piece or len(data) or 1
            for at in range(0, len(data), size):
                await self.link.stream.send_all(data[at : at + size])
                if self.piece:
                    await trio.sleep(0.001)

    async def _read(self) -> Heard:
        try:
            payload = await self.link.receive_payload()
            return Heard(decode_message(payload), payload_note(payload), payload)
        except LinkLost:
            return Heard(None, Note("closed"))
        except Fault as fault:
            return Heard(None, fault_note(fault))

    async def _listen(self, arrived: trio.MemorySendChannel[Heard]) -> None:
        # The last thing heard, the end, is there for everyone who asks.
        heard = await self._read()
        while True:
            if isinstance(heard.message, messages.Ping):
                async with self._sending:
                    await self._write(self.link.frames.frame(messages.Pong().encode()))
            else:
                await arrived.send(heard)
            if heard.message:
                heard = await self._read()

    async def hear(self, expected: Note, ignore: Ignore = _nothing) -> Heard:
        """The next thing that is not ignored. Chatter does not extend the time allowed."""
        with trio.move_on_after(self._patience):
            while True:
                heard = await (self._inbox.receive() if self._inbox else self._read())
                if heard.note.kind == "fault":
                    raise Mismatch(expected, heard.note)
                if heard.message is None or isinstance(heard.message, messages.Bye):
                    self.has_ended = True
                if heard.message and self.forbidden(heard.message):
                    raise Mismatch(Note("not-this"), heard.note)
                if heard.message is None:
                    return heard
                if not (self.ignored(heard.message) or ignore(heard.message)):
                    return heard
        raise Mismatch(expected, silence_note(self._patience))

    async def expect(self, kind: type[M], ignore: Ignore = _nothing, /, **fields: object) -> M:
        """The next message, which must have this type and these fields."""

        def ignored(message: Message) -> bool:
            sealed = self._inbox is not None
            if sealed and isinstance(message, _ASIDES) and not isinstance(message, kind):
                return True
            return ignore(message)

        expected = message_note(type=kind.type, **fields)
        message, note, self.payload = await self.hear(expected, ignored)
        if not isinstance(message, kind) or any(vars(message)[k] != v for k, v in fields.items()):
            raise Mismatch(expected, note)
        return message

    async def answers_ping(self, ignore: Ignore = _nothing) -> None:
        """The client is still connected."""
        await self.send(messages.Ping())
        await self.expect(messages.Pong, ignore)

    async def stays_quiet(self, ignore: Ignore = _nothing) -> None:
        """What the client sent without waiting would come before the last `pong`."""
        for _ in range(_QUIET_PINGS):
            await trio.sleep(_QUIET_SECONDS)
            await self.answers_ping(ignore)

    async def closes(self, ignore: Ignore = _nothing) -> None:
        """The client hangs up, with at most a `refuse` or a `bye`."""

        def ignored(message: Message) -> bool:
            return isinstance(message, messages.Refuse | messages.Bye) or ignore(message)

        heard = await self.hear(Note("closed"), ignored)
        if heard.message:
            raise Mismatch(Note("closed"), heard.note)

    async def says_bye(self, reason: str, detail: str, ignore: Ignore = in_flight) -> None:
        await self.expect(messages.Bye, ignore, reason=reason, detail=detail)
        await self.aclose()

    async def aclose(self) -> None:
        await self.link.aclose()
