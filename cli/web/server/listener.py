"""The pages' port: on loopback at first, and on the LAN for as long as that is asked for."""

import socket
from collections.abc import Callable, Sequence
from contextlib import suppress

import trio

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"

_BACKLOG = 128
_BETWEEN_BATCHES_SECONDS = 0.005


class Listener:
    """One port, on one or two addresses."""

    def __init__(self, nursery: trio.Nursery, take: Callable[[socket.socket, str], bool]) -> None:
        """`take` is given each new connection, with its address, and says whether it had room."""
        self.port = 0
        self._nursery = nursery
        self._take = take
        self._sockets: dict[str, socket.socket] = {}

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
            trio.lowlevel.notify_closing(self._sockets[address])
            self._sockets.pop(address).close()
        for address in addresses - set(self._sockets):
            self._listen(address, self.port)

    def _listen(self, address: str, port: int) -> None:
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        listening = socket.create_server((address, port), family=family, backlog=_BACKLOG)
        listening.setblocking(False)
        self.port = listening.getsockname()[1]
        self._sockets[address] = listening
        self._nursery.start_soon(self._accept, listening)

    async def _accept(self, listening: socket.socket) -> None:
        """Callers are taken in batches, which makes turning a flood away cheap."""
        with suppress(trio.ClosedResourceError):
            while listening.fileno() != -1:
                await trio.lowlevel.wait_readable(listening)
                if not self._accept_batch(listening):
                    await trio.sleep(_BETWEEN_BATCHES_SECONDS)

    def _accept_batch(self, listening: socket.socket) -> bool:
        """Whether all is calm: everyone who was waiting has been taken, and was welcome."""
        is_calm = True
        for _ in range(_BACKLOG):
            try:
                connected, whence = listening.accept()
                is_calm &= self._take(connected, whence[0])
            except BlockingIOError:
                return is_calm
            except OSError:
                # The caller has gone already, or the system has no file to spare.
                break
        return False
