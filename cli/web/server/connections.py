"""The connections to the pages' port, and the limits that keep any of them from costing much.

Hypercorn speaks HTTP on each. Its own `serve` accepts without limit, waits for ever on a reader
that has stopped, and cannot change its address while it runs, so the accepting is done here.
"""

import logging
import socket
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from ipaddress import ip_address
from typing import Any, cast

import trio
from hypercorn.app_wrappers import ASGIWrapper
from hypercorn.config import Config
from hypercorn.trio.tcp_server import TCPServer
from hypercorn.trio.worker_context import WorkerContext
from hypercorn.typing import ConnectionState
from starlette.types import Message, Receive, Scope, Send

from toprench.cli.web.server.app import App, link_named_in
from toprench.cli.web.server.crowd import first_to_go
from toprench.cli.web.server.links import Links
from toprench.cli.web.server.pace import Pace

# With the table's own sockets, this stays under the 256 open files that macOS allows.
MOST_CONNECTIONS = 128
# From an address at which no tab has been let in. A browser opens six.
MOST_FROM_A_STRANGER = 32
# For a request's head to arrive, and for a reader to take each piece of an answer.
PATIENCE_SECONDS = 10

# For a whole request, which may be a long poll or a download on poor Wi-Fi.
_REQUEST_SECONDS = 120
_PIECE_BYTES = 64 * 1024
_REQUEST_STARTS = (b"G", b"H", b"P")


class HttpConnection:
    """A stream as Hypercorn uses one. It is trusted once it has carried an admitted tab's box."""

    def __init__(self, stream: trio.SocketStream, address: str, pace: Pace) -> None:
        self.socket = stream.socket
        self.address = address
        self.is_trusted = False
        self.pace: Pace | None = pace
        self.scope = trio.CancelScope()
        self._stream = stream
        self._unread = b""

    def drop(self) -> None:
        """Hypercorn shields its writes from being cancelled, so the socket is closed too."""
        self.scope.cancel()
        self.socket.close()

    async def take_turn(self) -> None:
        if self.pace:
            await self.pace.take_turn(self.address)

    async def peek(self) -> bytes:
        with trio.fail_after(PATIENCE_SECONDS):
            self._unread = bytes(await self._stream.receive_some(_PIECE_BYTES))
        return self._unread

    async def receive_some(self, max_bytes: int) -> bytes:
        if self._unread:
            data, self._unread = self._unread[:max_bytes], self._unread[max_bytes:]
            return data
        data = bytes(await self._stream.receive_some(max_bytes))
        await self.take_turn()
        return data

    async def send_all(self, data: bytes) -> None:
        try:
            for start in range(0, len(data), _PIECE_BYTES):
                with trio.fail_after(PATIENCE_SECONDS):
                    await self._stream.send_all(data[start : start + _PIECE_BYTES])
        except trio.TooSlowError as error:
            self.drop()
            raise trio.BrokenResourceError from error

    async def send_eof(self) -> None:
        await self._stream.send_eof()

    async def aclose(self) -> None:
        await self._stream.aclose()


class Connections:
    """Serves HTTP on every connection that it is given."""

    def __init__(
        self, links: Links, nursery: trio.Nursery, report_fault: Callable[[Exception], None]
    ) -> None:
        self._links = links
        self._app = App(links)
        self._nursery = nursery
        self._report_fault = report_fault
        # Tabs have buckets of their own, so that a flood from their address does not hold them up.
        self._strangers_pace = Pace()
        self._tabs_pace = Pace()
        self._open: list[HttpConnection] = []
        self._count: Counter[str] = Counter()
        self._config = _hypercorn_config()

    def take(self, connected: socket.socket, address: str) -> None:
        """Serve a new connection, or close it."""
        # A tab's address may be shared, as loopback is, so there each request is looked at.
        if self._count[address] >= MOST_FROM_A_STRANGER and not self._links.has_tab_at(address):
            connected.close()
            return
        if len(self._open) >= MOST_CONNECTIONS:
            strangers_first = sorted(self._open, key=lambda each: each.is_trusted)
            self._drop(first_to_go(strangers_first))
        stream = trio.SocketStream(trio.socket.from_stdlib_socket(connected))
        connection = HttpConnection(stream, address, self._strangers_pace)
        self._open.append(connection)
        self._count[address] += 1
        self._nursery.start_soon(self._serve, connection)

    def drop_all(self) -> None:
        for connection in list(self._open):
            self._drop(connection)

    def _drop(self, connection: HttpConnection) -> None:
        connection.drop()
        if connection in self._open:
            self._open.remove(connection)
            self._count -= Counter([connection.address])

    async def _serve(self, connection: HttpConnection) -> None:
        try:
            # Whatever a stranger's bytes make Hypercorn raise ends that connection alone.
            with suppress(Exception), connection.scope:
                await self._begin(connection)
        finally:
            self._drop(connection)

    async def _begin(self, connection: HttpConnection) -> None:
        first = await connection.peek()
        if self._links.is_admitted(link_named_in(first)):
            connection.pace = self._tabs_pace
        await connection.take_turn()
        # That shuts out TLS, and a browser that tries HTTPS first falls back at once.
        if not first.startswith(_REQUEST_STARTS):
            return
        app = ASGIWrapper(cast(Any, partial(self._answer, connection)))
        state = ConnectionState({"trust": partial(self._trust, connection)})
        context = WorkerContext(max_requests=None)
        await TCPServer(app, self._config, context, state, cast(Any, connection))

    async def _answer(
        self, connection: HttpConnection, scope: Scope, receive: Receive, send: Send
    ) -> None:
        connection.scope.deadline = trio.current_time() + _REQUEST_SECONDS
        # One read can hold many requests.
        await connection.take_turn()

        async def send_or_drop(message: Message) -> None:
            """Hypercorn can be made to refuse a request while we are answering it."""
            try:
                await send(message)
            except Exception:
                connection.drop()

        try:
            await self._app(scope, receive, send_or_drop)
        except Exception as error:
            self._report_fault(error)

    def _trust(self, connection: HttpConnection) -> None:
        connection.is_trusted = True
        connection.pace = None if ip_address(connection.address).is_loopback else self._tabs_pace


def _hypercorn_config() -> Config:
    silent = logging.Logger("hypercorn")
    silent.disabled = True
    config = Config()
    config.errorlog = silent
    config.include_server_header = False
    config.keep_alive_timeout = PATIENCE_SECONDS
    config.h11_max_incomplete_size = 16 * 1024
    # No browser speaks HTTP/2 without TLS, and Hypercorn has no switch for it.
    config.h2_max_concurrent_streams = 0
    return config
