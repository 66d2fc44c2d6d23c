"""Ways to put a fault into our client. Each gives a function that does so, for good."""

import pkgutil
import sys

from toprench.peer.staging.fields import body_of
from toprench.protocol.wire.encoding import encode
from toprench.protocol.wire.entries import Entry
from toprench.protocol.wire.messages import Append


def together(*changes):
    return lambda: [change() for change in changes]


def _change(path, make):
    """Replace an attribute with what `make` gives for it, also wherever it was imported."""
    owner_path, name = f"toprench.{path}".rsplit(".", 1)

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


def sends(kind, change):
    """Messages of this class go through `change` on their way out. None is not sent."""

    async def send(real, link, message):
        if message := change(message) if isinstance(message, kind) else message:
            await real(link, message)

    return wraps("peer.net.link.Link.send", send)


def hears(kind, change):
    """As `sends`, on the way in."""

    async def receive(real, link, *silence):
        while True:
            message = await real(link, *silence)
            if message := change(message) if isinstance(message, kind) else message:
                return message

    return wraps("peer.net.link.Link.receive", receive)


def signs(kind, amend, *, after=0):
    """Entries of this kind are amended and signed again, once they have been sent `after` times."""
    versions = {}

    def sign(real, player):
        data = real(player)
        entry, body = Entry.decode(data), body_of(data)
        if body["kind"] == kind:
            place = entry.number, entry.previous, entry.seat
            wrong = Entry.sign(player.referee.header, player._identity, *place, encode(amend(body)))
            versions[data] = [data] * after + [wrong.encode()]
        return data

    def swap(message):
        waiting = versions.get(message.entry)
        return Append(waiting.pop(0)) if waiting else message

    return together(wraps("protocol.match.player.Player.sign", sign), sends(Append, swap))


def prints(event, amend):
    """The fields of this event go through `amend`."""

    def emit(real, env, name, /, **fields):
        real(env, name, **(amend(fields) if name == event else fields))

    return wraps("cli.environment.Environment.emit", emit)
