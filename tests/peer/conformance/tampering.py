"""Ways to put a fault into our client. Each gives a function that does so, for good.

A fault changes what the client sends, hears, prints or stores, or a public name of `protocol`. It
knows nothing of how the peer is built, beyond the Link through which every message goes.
"""

import pkgutil
import sys
from collections import defaultdict, deque
from contextlib import suppress
from functools import cache

import trio

from toprench.peer.errors import LinkLost
from toprench.peer.net.link import Link
from toprench.peer.staging.fields import fields_of
from toprench.protocol.errors import Fault
from toprench.protocol.wire.encoding import encode
from toprench.protocol.wire.messages import Append, Message, decode_message

_SEAMS = ("protocol.", "peer.net.link.Link.", "cli.main", "cli.environment.Environment.emit")


def together(*changes):
    return lambda: [change() for change in changes]


# Names.


def _change(path, make):
    """Replace an attribute with what `make` gives for it, also wherever it was imported."""
    owner_path, name = f"toprench.{path}".rsplit(".", 1)
    is_public = name == "__init__" or not name.startswith("_")
    if not (is_public and path.startswith(_SEAMS)):
        raise ValueError(f"a fault that changes {path} would tie the peer to its present design")

    def change():
        owner = pkgutil.resolve_name(owner_path)
        old = getattr(owner, name)
        new = make(old)
        setattr(owner, name, new)
        if callable(old):
            for module_name, module in list(sys.modules.items()):
                if module_name.startswith("toprench.") and vars(module).get(name) is old:
                    setattr(module, name, new)

    return change


def sets(path, value):
    return _change(path, lambda _: value)


def wraps(path, wrapper):
    """Calls go to `wrapper`, with the real function as its first argument."""
    return _change(path, lambda real: lambda *args, **named: wrapper(real, *args, **named))


def gives(path, change):
    """The result of each call goes through `change`."""
    return wraps(path, lambda real, *args, **named: change(real(*args, **named)))


def forgives(reason):
    """No check gives this reason."""

    def lax(real, condition, given):
        real(condition or given == reason, given)

    return together(wraps("protocol.errors.require", lax), wraps("protocol.errors.rule", lax))


# Messages.


class Wire:
    """One connection of the faulty client, with the messages that have passed on it so far."""

    def __init__(self, link):
        self.link = link
        self.sent = []
        self.heard = []
        self.undelivered = deque()
        self._sending = trio.Lock()

    async def write(self, payload):
        async with self._sending:
            await _tap().send_payload(self.link, payload)

    async def send(self, message):
        """Send a message that the client knows nothing of."""
        with suppress(LinkLost):
            await self.write(message.encode())


class Tap:
    """Sits on every Link, and passes each message through the faults' handlers."""

    def __init__(self):
        self.wires = {}
        self.handlers = defaultdict(list)
        self.send_payload = Link.send_payload
        wraps("peer.net.link.Link.send_payload", self._send)()
        wraps("peer.net.link.Link.receive_payload", self._receive)()

    def _wire(self, link):
        return self.wires.setdefault(link, Wire(link))

    async def _send(self, real, link, *payloads):
        wire = self._wire(link)
        for payload in payloads:
            for each in await self._pass("sent", wire, payload):
                await wire.write(each)

    async def _receive(self, real, link, *silence):
        wire = self._wire(link)
        while not wire.undelivered:
            wire.undelivered += await self._pass("heard", wire, await real(link, *silence))
        return wire.undelivered.popleft()

    async def _pass(self, direction, wire, payload):
        """The payloads that go on. One that no handler changes keeps its very bytes."""
        try:
            message = decode_message(payload)
        except Fault:
            return [payload]
        result = message
        for kind, handle in self.handlers[direction]:
            if isinstance(result, kind):
                result = await handle(wire, result)
        getattr(wire, direction).append(message)
        messages = [result] if isinstance(result, Message) else result or []
        return [payload if each is message else each.encode() for each in messages]


_tap = cache(Tap)


def wires():
    """Every connection so far, the oldest first."""
    return list(_tap().wires.values())


def on_sending(kind, handle):
    """`await handle(wire, message)` gives what is sent instead: a message, a list, or None."""
    return lambda: _tap().handlers["sent"].append((kind, handle))


def on_hearing(kind, handle):
    """As `on_sending`, on the way in. If `handle` raises `Fault`, the client finds that fault."""
    return lambda: _tap().handlers["heard"].append((kind, handle))


def _on_any_wire(change):
    async def handle(wire, message):
        return change(message)

    return handle


def sends(kind, change):
    """Messages of this class go through `change` on their way out."""
    return on_sending(kind, _on_any_wire(change))


def hears(kind, change):
    return on_hearing(kind, _on_any_wire(change))


def of_kind(kind, messages):
    return [message for message in messages if isinstance(message, kind)]


def signs(kind, amend, *, after=0):
    """Entries of this kind are amended and signed again, once they have been sent `after` times."""
    versions = {}

    def sign(real, *arguments):
        *place, body = arguments
        entry, fields = real(*place, body), fields_of(body)
        if fields["kind"] == kind:
            wrong = real(*place, encode(amend(fields)))
            versions[entry.encode()] = [entry.encode()] * after + [wrong.encode()]
        return entry

    def swap(message):
        waiting = versions.get(message.entry)
        return Append(waiting.pop(0)) if waiting else message

    return together(wraps("protocol.wire.entries.Entry.sign", sign), sends(Append, swap))


# The command line and the output.


def runs(command):
    """`command(main, arguments)` runs in place of the client's `main`."""
    return wraps("cli.main", command)


def prints(event, amend):
    """The fields of this event go through `amend`."""

    def emit(real, env, name, /, **fields):
        real(env, name, **(amend(fields) if name == event else fields))

    return wraps("cli.environment.Environment.emit", emit)
