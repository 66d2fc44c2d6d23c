"""The connections to the pages' port, and the limits that keep any of them from costing much.

Hypercorn speaks HTTP on each. Its own `serve` accepts without limit, waits for ever on a reader
that has stopped, and cannot change its address while it runs, so the accepting is done here.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

import trio
from hypercorn.app_wrappers import ASGIWrapper
from hypercorn.config import Config
from hypercorn.trio.tcp_server import TCPServer
from hypercorn.trio.worker_context import WorkerContext
from hypercorn.typing import ConnectionState
from starlette.types import ASGIApp, Receive, Scope, Send

from toprench.cli.web.server.crowd import first_to_go

# With the table's own sockets, this stays under the 256 open files that macOS allows.
MOST_CONNECTIONS = 128
# For a request's head to arrive, and for a reader to take each piece of an answer.
PATIENCE_SECONDS = 10

_PIECE_BYTES = 64 * 1024
_TLS_HANDSHAKE = b"\x16"
# An address's reads and requests on connections that no admitted tab has used. Loading the page
# takes about 80.
_STEPS_AT_ONCE = 800
_STEPS_A_SECOND = 100
_MOST_ADDRESSES = 4096


class Pace:
    """A token bucket for each address. A flood waits its turn, and so takes little of our time."""

    def __init__(self) -> None:
        # When each address's bucket will be full again.
        self._full_at: dict[str, float] = {}

    async def take_turn(self, address: str) -> None:
        while True:
            now = trio.current_time()
            full_at = max(now, self._full_at.get(address, now))
            if full_at - now < _STEPS_AT_ONCE / _STEPS_A_SECOND:
                break
            await trio.sleep(0.25)
        self._full_at[address] = full_at + 1 / _STEPS_A_SECOND
        if len(self._full_at) > _MOST_ADDRESSES:
            del self._full_at[next(iter(self._full_at))]


class Connection:
    """A stream as Hypercorn uses one, paced until it is trusted."""

    def __init__(self, stream: trio.SocketStream, pace: Pace) -> None:
        self.socket = stream.socket
        self.address: str = stream.socket.getpeername()[0]
        self.is_trusted = False
        self.scope = trio.CancelScope()
        self._stream = stream
        self._pace = pace
        self._is_new = True

    def trust(self) -> None:
        self.is_trusted = True

    def drop(self) -> None:
        """Hypercorn shields its writes from being cancelled, so the socket is closed too."""
        self.scope.cancel()
        self.socket.close()

    async def receive_some(self, max_bytes: int) -> bytes:
        data = await self._stream.receive_some(max_bytes)
        if self._is_new and data.startswith(_TLS_HANDSHAKE):
            # A browser that tries HTTPS first falls back as soon as this fails.
            return b""
        self._is_new = False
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

    async def take_turn(self) -> None:
        if not self.is_trusted:
            await self._pace.take_turn(self.address)


class Connections:
    """Serves an application on every connection that it is given."""

    def __init__(self, app: ASGIApp, report_fault: Callable[[Exception], None]) -> None:
        self._app = app
        self._report_fault = report_fault
        self._pace = Pace()
        self._open: list[Connection] = []
        self._config = _hypercorn_config()

    async def serve(self, stream: trio.SocketStream) -> None:
        # Whatever a stranger's bytes make Hypercorn raise ends that connection and nothing else.
        with suppress(Exception), stream.socket:
            connection = Connection(stream, self._pace)
            self._open.append(connection)
            if len(self._open) > MOST_CONNECTIONS:
                strangers = [each for each in self._open[:-1] if not each.is_trusted]
                self._drop(first_to_go(strangers or self._open))
            try:
                with connection.scope:
                    await self._speak_http(connection)
            finally:
                self._drop(connection)

    def drop_all(self) -> None:
        for connection in list(self._open):
            self._drop(connection)

    def _drop(self, connection: Connection) -> None:
        connection.drop()
        if connection in self._open:
            self._open.remove(connection)

    async def _speak_http(self, connection: Connection) -> None:
        async def app(scope: Scope, receive: Receive, send: Send) -> None:
            # One read can hold many requests.
            await connection.take_turn()
            try:
                await self._app(scope, receive, send)
            except Exception as error:
                self._report_fault(error)

        state = ConnectionState({"trust": connection.trust})
        wrapped = ASGIWrapper(cast(Any, app))
        context = WorkerContext(max_requests=None)
        await TCPServer(wrapped, self._config, context, state, cast(Any, connection))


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
