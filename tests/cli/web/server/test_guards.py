"""What the server refuses, and that refusing it costs the pages nothing."""

import gzip
import re
import socket
import ssl

import pytest
import trio
from trio.testing import wait_all_tasks_blocked

from tests.cli.web.server.scripted_page import HttpClient, HttpError, PageKeys, ScriptedPage
from tests.cli.web.server.serving import serving
from toprench.cli.errors import Failure
from toprench.cli.web.server import connections, links, pace, static_files, web_server

POST = b"POST /links HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost\r\n"


async def until_closed(stream):
    """All that the server says before it hangs up."""
    said = b""
    try:
        async for data in stream:
            said += data
    except trio.BrokenResourceError:
        pass
    return said


async def settle():
    """Wait until the server has taken all that was sent to it."""
    await wait_all_tasks_blocked(0.05)


async def test_the_page_comes_compressed_under_a_strict_policy(stranger):
    answer = await stranger.request("GET", "/", origin=None, accept_encoding="gzip, br")
    assert gzip.decompress(answer.body) == (static_files.FOLDER / "index.html").read_bytes()
    policy = answer.headers["content-security-policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy and "*" not in policy
    again = await stranger.request("GET", "/", if_none_match=answer.headers["etag"])
    assert (again.status, again.body) == (304, b"")
    script = await stranger.request("GET", "/link/link.js")
    assert script.headers["content-type"] == "text/javascript; charset=utf-8"


@pytest.mark.parametrize(
    "path", ["/../server/app.py", "/%2e%2e/__init__.py", "/link/", "/link/../shell.js", "/%00"]
)
async def test_no_other_file_is_served(stranger, path):
    assert (await stranger.request("GET", path)).status == 404


@pytest.mark.parametrize(
    ("method", "headers"),
    [
        ("GET", {"host": "rebound.example:7382", "origin": None}),
        ("GET", {"host": "127.0.0.1.example", "origin": None}),
        ("GET", {"origin": "http://other.example"}),
        ("POST", {"host": "rebound.example", "origin": "http://rebound.example"}),
        ("POST", {"origin": "http://127.0.0.1:1"}),
        ("POST", {"origin": "null"}),
        ("POST", {"origin": None}),
    ],
)
async def test_another_site_is_refused(stranger, method, headers):
    path, body = ("/", b"") if method == "GET" else ("/links", PageKeys().public)
    assert (await stranger.request(method, path, body)).status == 200
    assert (await stranger.request(method, path, body, **headers)).status == 403


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (POST + b"Content-Length: 9999999999\r\n\r\n", 413),
        (POST + b"Transfer-Encoding: chunked\r\n\r\n", 411),
        (POST + b"Content-Length: -1\r\n\r\n", 400),
        (POST + b"Content-Length: 3\r\n\r\nkey", 403),
        (POST + b"Content-Length: 32\r\n\r\n" + bytes(32), 403),
        (POST + b"Cookie: " + b"x" * 20000, 431),
        (POST.replace(b"/links", b"/links/nobody") + b"Content-Length: 0\r\n\r\n", 410),
        (POST.replace(b"POST", b"PUT") + b"\r\n", 405),
        (b"GET\r\n\r\n", 400),
        (b"GET / HTTP/1.0\r\n\r\n", 403),
    ],
    ids=range(10),
)
async def test_a_bad_request_is_refused_at_once_and_hung_up_on(mock_clock, stranger, sent, status):
    """The clock stands still, so no timeout can be what ends it."""
    async with await stranger.connect() as stream:
        await stream.send_all(sent)
        assert int(re.match(rb"HTTP/1.1 (\d+)", await until_closed(stream))[1]) == status


@pytest.mark.parametrize("contents", [b"", b"[" * 9999, b"\xff", b'{"type": "poll", "seen": "1"}'])
async def test_nonsense_in_a_genuine_box_is_refused(page, contents):
    with pytest.raises(HttpError, match="400"):
        await page.ask(contents)
    assert await page.send({"write": "a"}) == 1


async def test_an_attempt_at_tls_is_closed_at_once(mock_clock, stranger):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    async with trio.SSLStream(await stranger.connect(), context, server_hostname="a") as stream:
        with pytest.raises(trio.BrokenResourceError):
            await stream.do_handshake()


@pytest.mark.parametrize("sent", [b"", POST, POST + b"Content-Length: 32\r\n\r\nslow"])
async def test_a_request_that_dawdles_is_hung_up_on(mock_clock, stranger, sent):
    async with await stranger.connect() as stream:
        await stream.send_all(sent)
        await settle()
        mock_clock.jump(connections.PATIENCE_SECONDS)
        assert b" 200 " not in await until_closed(stream)


async def test_a_tab_that_stops_reading_holds_up_no_other(mock_clock, server, page):
    frozen = await ScriptedPage.open(server.url(""), token=page.token)
    await page.send({"write": "x" * 1000})
    box = frozen.keys.seal({"type": "order", "number": 1, "order": {"save": 16000}})
    head = POST.replace(b"/links", f"/links/{frozen.keys.name}".encode())
    async with await frozen.http.connect() as stream:
        await stream.send_all(head + b"Content-Length: %d\r\n\r\n" % len(box) + box)
        await settle()
        assert await page.send({"write": "a"}) == 2
        mock_clock.jump(connections.PATIENCE_SECONDS)
        await settle()
        assert 0 < len(await until_closed(stream)) < 16_000_000


async def test_a_flood_of_connections_pushes_out_only_itself(mock_clock, server, page, monkeypatch):
    monkeypatch.setattr(connections, "MOST_CONNECTIONS", 8)
    async with await HttpClient("127.0.0.1", server.port, "127.0.0.3").connect() as newcomer:
        flooder = HttpClient("127.0.0.1", server.port, "127.0.0.2")
        flood = [await flooder.connect() for _ in range(30)]
        for stream in flood[:24]:
            assert await until_closed(stream) == b""
        await newcomer.send_all(b"GET / HTTP/1.0\r\nHost: localhost\r\n\r\n")
        assert b" 200 " in await until_closed(newcomer)
    assert await page.send({"write": "a"}) == 1


async def test_one_tabs_connections_do_not_push_out_a_newcomers(server, notepad, monkeypatch):
    monkeypatch.setattr(connections, "MOST_CONNECTIONS", 16)
    server.admission.accept_code("123456789", lambda tab: notepad, print)
    guest = await ScriptedPage.open(server.url("123456789"), source="127.0.0.2")
    held = []
    for _ in range(16):
        held.append(guest.http)
        guest.http = HttpClient("127.0.0.1", server.port, "127.0.0.2")
        await guest.send({"write": "x"})
    # A browser opens six to load the page.
    newcomer = HttpClient("127.0.0.1", server.port, "127.0.0.3")
    streams = [await newcomer.connect() for _ in range(6)]
    await settle()
    for stream in streams:
        async with stream:
            await stream.send_all(b"GET / HTTP/1.0\r\nHost: localhost\r\n\r\n")
            assert b" 200 " in await until_closed(stream)
    for each in *held, guest:
        each.close()


async def test_a_flood_of_requests_waits_while_a_tab_at_its_address_does_not(
    mock_clock, page, stranger, monkeypatch, nursery
):
    monkeypatch.setattr(pace, "STEPS_AT_ONCE", 20)
    served = []

    async def flood():
        while True:
            served.append(await stranger.request("GET", "/"))

    nursery.start_soon(flood)
    await settle()
    assert 0 < len(served) <= 10
    page.close()
    assert await page.send({"write": "a"}) == 1


async def test_a_flood_of_handshakes_pushes_out_only_itself(server, notepad, monkeypatch):
    monkeypatch.setattr(links, "MOST_HANDSHAKES", 4)
    page = ScriptedPage(server.admit_owner(notepad))
    await page.greet()
    flood = [ScriptedPage(server.url(""), source="127.0.0.2") for _ in range(8)]
    for each in flood:
        await each.greet()
    with pytest.raises(HttpError, match="410"):
        await flood[0].ask({"type": "enter"})
    assert (await page.ask({"type": "enter", "fragment": page.fragment}))["token"]


async def test_it_listens_on_loopback_until_it_is_opened_and_after_it_is_closed(server, page):
    async def answers_elsewhere():
        try:
            return (await HttpClient("127.0.9.2", server.port).request("GET", "/")).status == 200
        except OSError:
            return False

    assert not await answers_elsewhere()
    server.open_to_lan("127.0.9.2")
    assert await answers_elsewhere()
    with socket.create_server(("127.0.9.3", server.port)), pytest.raises(Failure, match="--bind"):
        server.open_to_lan("127.0.9.3")
    assert await answers_elsewhere()
    server.close_to_lan()
    assert not await answers_elsewhere()
    page.close()
    assert await page.send({"write": "a"}) == 1


async def test_a_busy_port_is_an_error_only_if_it_was_asked_for(server, tmp_path, monkeypatch):
    monkeypatch.setattr(web_server, "_USUAL_PORTS", [server.port])
    async with serving(tmp_path, port=None) as second:
        assert second.port != server.port
    with pytest.RaisesGroup(pytest.RaisesExc(Failure, match="--web-port")):
        async with serving(tmp_path, port=server.port):
            pass


async def test_a_stranger_is_turned_away_past_its_share_of_connections(mock_clock, stranger):
    streams = [await stranger.connect() for _ in range(connections.MOST_FROM_A_STRANGER + 1)]
    assert await until_closed(streams[-1]) == b""
    await streams[0].send_all(b"GET / HTTP/1.0\r\nHost: localhost\r\n\r\n")
    assert b" 200 " in await until_closed(streams[0])
