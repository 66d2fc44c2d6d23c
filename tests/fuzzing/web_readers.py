"""The server of the pages: the bytes of a connection, and what is inside a genuine box."""

import json
import socket
import tempfile
from contextlib import suppress
from pathlib import Path

import trio

from tests.cli.web.server.notepad import Notepad
from tests.cli.web.server.scripted_page import HttpError, ScriptedPage
from tests.cli.web.server.serving import serving
from toprench.cli.errors import Refusal
from toprench.cli.web.server.tokens import OWNER, Tokens
from toprench.peer.errors import PeerError


class _Counter(Notepad):
    """It takes any order, so that none can make it wait or save a huge file."""

    async def obey(self, order, tab):
        self.lines.append(len(order))
        return order


def _with_a_page(trouble):
    """Whatever the trouble, the server reports no fault, and the owner's tab goes on working."""

    async def run(home):
        notepad = _Counter()
        async with serving(home) as server:
            server.admission.accept_code("123456789", lambda tab: _Counter(), print)
            secret = server.admission.offer_secret(lambda tab: notepad)
            page = await ScriptedPage.open(server.url(secret))
            await trouble(server)
            assert await page.send({"a": 1}) == {"a": 1}
            assert (notepad.lines, len(notepad.tabs)) == ([1], 1)
            page.close()

    with tempfile.TemporaryDirectory() as home:
        trio.run(run, Path(home))


def http_samples():
    ours = b" HTTP/1.1\r\nHost: localhost:1\r\nOrigin: http://localhost:1\r\n"
    upgrade = b"Connection: upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: a\r\n"
    return [
        b"GET /" + ours + b"Accept-Encoding: gzip\r\n\r\nHEAD /shell.js?a=%ff" + ours + b"\r\n",
        b"POST /links" + ours + b"Content-Length: 32\r\n\r\n" + bytes(range(32)),
        b"POST /links/"
        + b"0" * 32
        + ours
        + b"Transfer-Encoding: chunked\r\n\r\n1\r\na\r\n0\r\n\r\n",
        b"GET /" + ours + upgrade + b"Upgrade: websocket\r\n\r\n",
        b"GET /" + ours + b"Upgrade: h2c\r\nHTTP2-Settings: \r\n\r\n",
        b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n\0\0\0\4\0\0\0\0\0",
    ]


def read_http(data):
    async def send(server):
        async with await trio.open_tcp_stream("127.0.0.1", server.port) as stream:
            with suppress(trio.BrokenResourceError, OSError), trio.move_on_after(0.2):
                await stream.send_all(data)
                stream.socket.shutdown(socket.SHUT_WR)
                async for _ in stream:
                    pass

    _with_a_page(send)


def link_samples():
    enter = {"type": "enter", "fragment": "123456789", "token": "t", "languages": ["es-MX"]}
    requests = [
        {"type": "recognise", "labels": ["ab"], "has_code": True},
        {"type": "poll", "seen": 0, "visible": False},
        {"type": "order", "number": 1, "order": {"say": ["ñ", 1.5, None, {"a": 2**70}]}},
    ]
    return [f"{json.dumps(enter)}\n{json.dumps(request)}".encode() for request in requests]


def read_link(data):
    """Each line is the contents of one box from a guest."""

    async def send(server):
        guest = ScriptedPage(server.url(""))
        await guest.greet()
        for contents in data.split(b"\n")[:6]:
            with suppress(HttpError, Refusal), trio.move_on_after(0.1):
                await guest.ask(contents)
        guest.close()

    _with_a_page(send)


def browsers_samples():
    return [(Path(__file__).parents[1] / "samples" / "browsers-1" / "browsers.json").read_bytes()]


def read_browsers(data):
    """The file is used, begun again, or left alone for a newer release."""
    with tempfile.TemporaryDirectory() as home, suppress(PeerError):
        Path(home, "browsers.json").write_bytes(data)
        tokens = Tokens(Path(home))
        tokens.issue(OWNER)
        assert all(known.label for known in tokens.known())
        assert Tokens(Path(home)).known() == tokens.known()
