"""The pages' port: on loopback at first, and on the LAN for as long as that is asked for."""

import errno
import socket
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

import trio

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"

_BACKLOG = 128
_RETRY_SECONDS = 0.1
_EXHAUSTED = (errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.ENOBUFS)


class Listener:
    """One port, on one or two addresses."""

    def __init__(
        self, nursery: trio.Nursery, serve: Callable[[trio.SocketStream], Awaitable[None]]
    ) -> None:
        self.port = 0
        self._nursery = nursery
        self._serve = serve
        self._sockets: dict[str, trio.socket.SocketType] = {}

    def open(self, ports: Sequence[int]) -> None:
        """Listen on loopback, at the first port that is free. Raises the last one's `OSError`."""
        for port in ports[:-1]:
            with suppress(OSError):
                return self._listen(LOOPBACK, port)
        return self._listen(LOOPBACK, ports[-1])

    def reach(self, address: str) -> None:
        """Listen on loopback and at that address, and nowhere else. Raises `OSError`."""
        wanted = {EVERYWHERE} if address == EVERYWHERE else {LOOPBACK, address}
        before = set(self._sockets)
        try:
            self._move_to(wanted)
        except OSError:
            self._move_to(before)
            raise

    def close(self) -> None:
        self._move_to(set())

    def _move_to(self, addresses: set[str]) -> None:
        """Linux does not let one port listen everywhere and on loopback, so closing comes first."""
        for address in set(self._sockets) - addresses:
            self._sockets.pop(address).close()
        for address in addresses - set(self._sockets):
            self._listen(address, self.port)

    def _listen(self, address: str, port: int) -> None:
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        listening = socket.create_server((address, port), family=family, backlog=_BACKLOG)
        self.port = listening.getsockname()[1]
        self._sockets[address] = trio.socket.from_stdlib_socket(listening)
        self._nursery.start_soon(self._accept, self._sockets[address])

    async def _accept(self, listening: trio.socket.SocketType) -> None:
        while listening.fileno() != -1:
            try:
                connected, _ = await listening.accept()
                self._nursery.start_soon(self._serve, trio.SocketStream(connected))
            except trio.ClosedResourceError:
                return
            except OSError as error:
                # The caller has gone already, or the system has no file to spare just now.
                await trio.sleep(_RETRY_SECONDS if error.errno in _EXHAUSTED else 0)
