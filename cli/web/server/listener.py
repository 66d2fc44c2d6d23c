"""The pages' port: on loopback at first, and on the LAN for as long as that is asked for."""

import os
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress

import trio

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"

_BACKLOG = 128
_BATCH = 8
# After a batch we rest for this many times as long as it took, which bounds what a flood can take.
_REST = 6


class HttpListener:
    """One port, on one or two addresses."""

    def __init__(self, nursery: trio.Nursery, take: Callable[[socket.socket, str], None]) -> None:
        """`take` is given each new connection, and the address that it is from."""
        self.port = 0
        self._nursery = nursery
        self._take = take
        self._sockets: dict[str, socket.socket] = {}

    def open(self, ports: Sequence[int]) -> None:
        """Listen on loopback, at the first port that is free. Raises the last one's `OSError`."""
        for port in ports[:-1]:
            with suppress(OSError):
                return self._listen(LOOPBACK, _free_everywhere(port))
        return self._listen(LOOPBACK, _free_everywhere(ports[-1]))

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
                began = trio.current_time()
                # The batch ends when nobody is waiting, or the system has no file to spare.
                with suppress(OSError):
                    for _ in range(_BATCH):
                        connected, whence = listening.accept()
                        self._take(connected, whence[0])
                await trio.sleep(_REST * (trio.current_time() - began))


def _free_everywhere(port: int) -> int:
    """That port, or any for 0. Raises `OSError`.

    macOS and Windows would let us have loopback at a port where another program listens everywhere.
    """
    with socket.socket() as probe:
        # As `create_server` does, so that the last run's closed connections do not count.
        if os.name == "posix":
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((EVERYWHERE, port))
        return int(probe.getsockname()[1])
