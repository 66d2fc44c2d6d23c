"""What the kit sees of one run of a client: its events, its errors and its exit."""

import json
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

import trio

from toprench.peer.conformance.findings import Mismatch, Note, brief, event_note, silence_note
from toprench.peer.staging.fields import Fields

_KNOWN_EVENTS = ("games", "listening", "check", "finished", "verdict")
_MOST_JUNK_SHOWN = 200


class ClientRun(ABC):
    """One command of the client under test, from its start to its exit.

    `watch` must be running. `patience` is the seconds allowed for each thing that is awaited.
    """

    def __init__(self, patience: float) -> None:
        self.ended = trio.Event()
        # The last event of each kind that the kit knows.
        self.events: dict[str, Fields] = {}
        self.last_event: Fields | None = None
        self.errors = bytearray()
        self._patience = patience
        self._changed = trio.Event()

    @property
    @abstractmethod
    def status(self) -> int | None:
        """The exit status, or None while it runs."""

    @abstractmethod
    async def read_output(self) -> None:
        """Give each line of output to `take`, and return once the client has exited."""

    @abstractmethod
    async def tell(self, line: str) -> None:
        """Write a line to the input of a client that was started with one."""

    @abstractmethod
    async def stop(self) -> None:
        """End the client, and all that it started."""

    async def watch(self) -> None:
        """Raises `Mismatch` on output that breaks the contract."""
        await self.read_output()
        self.ended.set()
        self._changed.set()

    def take(self, line: bytes) -> None:
        event = None
        with suppress(ValueError, RecursionError):
            event = json.loads(line.decode())
        if not isinstance(event, dict) or not isinstance(event.get("event"), str):
            text = line[:_MOST_JUNK_SHOWN].decode(errors="replace")
            raise Mismatch(Note("events-only"), Note("junk", brief(text)))
        self.last_event = event
        if event["event"] in _KNOWN_EVENTS:
            self.events[event["event"]] = event
            self._changed.set()

    async def event(self, name: str, **fields: object) -> Fields:
        """Wait for an event, which must have these fields. After the exit it is the last such."""
        expected = event_note(name, **fields)
        with trio.move_on_after(self._patience):
            while name not in self.events and not self.ended.is_set():
                await self._changed.wait()
                self._changed = trio.Event()
        if name not in self.events:
            raise Mismatch(expected, self.state())
        event = self.events[name]
        found = {key: event[key] for key in fields if key in event}
        # They are compared as JSON, so that true is not 1.
        if _json(found) != _json(fields):
            raise Mismatch(expected, event_note(name, **found))
        return event

    async def wait(self, expected: Note) -> None:
        """Wait for the exit. If it does not come, the case has failed to get `expected`."""
        with trio.move_on_after(self._patience):
            await self.ended.wait()
            return
        raise Mismatch(expected, silence_note(self._patience))

    async def exits(self, *statuses: int) -> None:
        expected = Note("exit", "/".join(map(str, statuses)))
        await self.wait(expected)
        if self.status not in statuses:
            raise Mismatch(expected, self.state())

    def state(self) -> Note:
        """Why nothing more has come."""
        if self.status is None:
            return silence_note(self._patience)
        return Note("exit", str(self.status))


# Starts the client with these arguments, this patience, and with or without an input that stays
# open. Raises `OSError`.
StartClient = Callable[[Sequence[str], float, bool], Awaitable[ClientRun]]


def _json(value: object) -> str:
    try:
        return json.dumps(value)
    except RecursionError:
        return ""
