"""Taking connections from anyone, without running out of descriptors."""

import errno
import sys
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager

import trio

MOST_STRANGERS = 64

_FEWEST_STRANGERS = 2
# Strangers get one descriptor in this many. Players, files and discovery need the rest.
_STRANGERS_SHARE = 4
_EXHAUSTED = (errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.ENOBUFS)
_SHED_SECONDS = 0.005
_PAUSE_SECONDS = 0.1

Listeners = Sequence[trio.abc.Listener[trio.abc.Stream]]


class PendingHandshakes:
    """The connections that have not yet tried a password. Too many are never kept."""

    def __init__(self) -> None:
        self._most = _room_for_strangers()
        # The oldest is first.
        self._origins: dict[trio.CancelScope, str] = {}

    @contextmanager
    def waiting(self, scope: trio.CancelScope, origin: str) -> Iterator[None]:
        """Count a connection from this address as a stranger. To shed it, `scope` is cancelled."""
        if len(self._origins) >= self._most:
            self.shed_one()
        self._origins[scope] = origin
        try:
            yield
        finally:
            self.spare(scope)

    def spare(self, scope: trio.CancelScope) -> None:
        """Count it as a stranger no longer."""
        self._origins.pop(scope, None)

    def shed_one(self) -> bool:
        """Drop the oldest from the address that has most. False if there is none."""
        if not self._origins:
            return False
        [(busiest, _)] = Counter(self._origins.values()).most_common(1)
        oldest = next(scope for scope, origin in self._origins.items() if origin == busiest)
        self.spare(oldest)
        oldest.cancel()
        return True


def _room_for_strangers() -> int:
    if sys.platform != "win32":
        import resource

        limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        if limit != resource.RLIM_INFINITY:
            return max(_FEWEST_STRANGERS, min(MOST_STRANGERS, limit // _STRANGERS_SHARE))
    return MOST_STRANGERS


async def accept_forever(
    listeners: Listeners,
    serve: Callable[[trio.abc.Stream], Awaitable[None]],
    pending: PendingHandshakes,
) -> None:
    """Serve each connection in a task of its own, and close it afterwards.

    When descriptors run out, trio's own loop prints a traceback and waits. This sheds a stranger.
    """

    async def serve_and_close(stream: trio.abc.Stream) -> None:
        try:
            await serve(stream)
        finally:
            await trio.aclose_forcefully(stream)

    async def accept(listener: trio.abc.Listener[trio.abc.Stream]) -> None:
        async with listener:
            while True:
                try:
                    stream = await listener.accept()
                except OSError as error:
                    if error.errno not in _EXHAUSTED:
                        raise
                    await trio.sleep(_SHED_SECONDS if pending.shed_one() else _PAUSE_SECONDS)
                else:
                    nursery.start_soon(serve_and_close, stream)

    async with trio.open_nursery() as nursery:
        for listener in listeners:
            nursery.start_soon(accept, listener)
