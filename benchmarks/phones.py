"""A host that keeps five seats, and scripted pages in this process. Linux only.

Run as a module with a port, it is the stranger who floods that port of the loopback address.
"""

import statistics
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import trio

from benchmarks.processes import LOCAL, TOPRENCH
from benchmarks.tables import Piped, next_event
from tests.cli.web.phones.evening import first_move, is_at_table
from tests.cli.web.server.scripted_page import HttpClient, ScriptedPage

Parts = dict[str, Any]

WATCHERS = 10
_SEATS = 6
_FLOODERS = 64
_STRANGER = "127.0.0.2"
# Between two timed moves, so that each starts with nobody at work.
_REST_SECONDS = 0.05


class Taken(NamedTuple):
    """The seconds on the wall, and those of the host's processor."""

    wall: float
    processor: float


class Room:
    """The host, and the pages that poll it. The first seat's page is the owner's own phone."""

    def __init__(self, host: Piped, nursery: trio.Nursery) -> None:
        self.host = host
        self.link: str = next_event("phones", host)[1]["links"][0]
        self.seats: list[ScriptedPage] = []
        self.watchers: list[ScriptedPage] = []
        self._nursery = nursery
        self._news = trio.Event()
        self._answered: dict[ScriptedPage, int] = {}

    async def gather(self, watchers: int) -> ScriptedPage:
        """Seat all but the last, who has scanned the code."""
        self.host.type("phones seat")
        self.seats.append(await self._open(next_event("phone", self.host)[1]["link"]))
        self._nursery.start_soon(self._drain_host)
        for _ in range(watchers):
            self.watchers.append(page := await self._open(self.link))
            await page.send({"do": "watch"})
        while len(self.seats) < _SEATS - 1:
            await self.sit(await self._open(self.link))
            await self.until(lambda: is_at_table(self.seats[-1].parts))
        return await self._open(self.link)

    async def sit(self, page: ScriptedPage) -> None:
        self.seats.append(page)
        await page.send({"do": "sit", "name": f"Guest {len(self.seats)}"})

    async def _open(self, link: str) -> ScriptedPage:
        page = await ScriptedPage.open(link)
        self._nursery.start_soon(self._poll, page)
        return page

    async def _poll(self, page: ScriptedPage) -> None:
        try:
            while True:
                await page.poll()
                page.told.clear()
                page.http.capture.clear()
                self._news.set()
        finally:
            page.close()

    async def _drain_host(self) -> None:
        while True:
            await trio.lowlevel.wait_readable(self.host)
            self.host.read()
            self.host.events.clear()

    async def until(self, condition: Callable[[], object]) -> None:
        with trio.fail_after(60):
            while not condition():
                self._news = trio.Event()
                await self._news.wait()

    def now(self) -> Taken:
        # The clock of another process's processor time, as clock_getcpuclockid(3) gives it.
        clock = ~self.host.process.pid << 3 | 2
        return Taken(time.perf_counter(), time.clock_gettime(clock))

    def since(self, start: Taken) -> Taken:
        return Taken(*(end - begun for begun, end in zip(start, self.now(), strict=True)))

    @property
    def mover(self) -> ScriptedPage | None:
        for page in self.seats:
            choice = page.parts.get("choice")
            if choice and choice["asked"] != self._answered.get(page):
                return page
        return None

    @property
    def is_over(self) -> bool:
        return all(page.parts.get("finale") for page in self.seats)

    async def move(self, rest: float = 0) -> Taken | None:
        """Make the next move, unless the match is over. Only a placed tile is timed."""
        await self.until(lambda: self.mover or self.is_over)
        if (mover := self.mover) is None:
            return None
        await trio.sleep(rest)
        choice = mover.parts["choice"]
        self._answered[mover] = choice["asked"]
        placed = _placed(mover.parts)
        start = self.now()
        await mover.send(first_move(choice))
        if not choice["ways"]:
            return None
        pages = *self.seats, *self.watchers
        await self.until(lambda: all(_placed(page.parts) > placed for page in pages))
        return self.since(start)

    async def play_again(self) -> None:
        owner, *guests = self.seats
        await self.until(lambda: _order(owner.parts, "again"))
        await owner.send(_order(owner.parts, "again"))
        await self.until(lambda: all(_order(page.parts, "accept") for page in guests))
        for page in guests:
            await page.send(_order(page.parts, "accept"))
        await self.until(lambda: not any(page.parts["finale"] for page in self.seats))

    async def stop_reading(self) -> None:
        """One more watcher asks for the whole state over and over, and reads none of it."""
        page = await ScriptedPage.open(self.link)
        await page.send({"do": "watch"})
        host = f"{page.http.host}:{page.http.port}"
        with suppress(trio.BrokenResourceError):
            async with await page.http.connect() as stream:
                for _ in range(1000):
                    body = page.keys.seal({"type": "poll", "seen": -1})
                    head = f"POST /links/{page.keys.name} HTTP/1.1\r\nHost: {host}\r\n"
                    head += f"Origin: http://{host}\r\nContent-Length: {len(body)}\r\n\r\n"
                    await stream.send_all(head.encode() + body)
                    await trio.sleep(1)

    def start_trouble(self) -> Piped:
        self._nursery.start_soon(self.stop_reading)
        return Piped(sys.executable, "-m", "benchmarks.phones", urlsplit(self.link).port)


def _placed(parts: Parts) -> int:
    return sum(len(board["tiles"]) for board in parts["tiles"]["boards"])


def _order(parts: Parts, name: str) -> Parts | None:
    orders = [button.get("order") or {} for button in (parts["dock"] or {}).get("buttons", ())]
    return next((order for order in orders if name in order.values()), None)


@asynccontextmanager
async def _room(folder: Path) -> AsyncIterator[Room]:
    table = ("host", "penta", "--players", _SEATS, "--games", 1, "--stay", *LOCAL)
    home = tempfile.mkdtemp(dir=folder)
    options = ("--phones", "--web-port", 0, "--json", "--name", "Host", "--home", home)
    with Piped(TOPRENCH, *table, *options) as host:
        async with trio.open_nursery() as nursery:
            yield Room(host, nursery)
            nursery.cancel_scope.cancel()


async def first_move_due(folder: Path) -> Taken:
    """From the last phone's "Sit down" until a page is asked for the first move."""
    async with _room(folder) as room:
        last = await room.gather(watchers=0)
        await trio.sleep(_REST_SECONDS)
        start = room.now()
        await room.sit(last)
        await room.until(lambda: room.mover)
        return room.since(start)


async def moves(folder: Path, count: int) -> tuple[Taken, Taken]:
    """The median move in peace, and then with a page that has stopped reading and a flood."""

    async def median() -> Taken:
        times: list[Taken] = []
        while len(times) < count:
            if room.is_over:
                await room.play_again()
            times += filter(None, [await room.move(_REST_SECONDS)])
        return Taken(*map(statistics.median, zip(*times, strict=True)))

    async with _room(folder) as room:
        await room.sit(await room.gather(WATCHERS))
        in_peace = await median()
        with room.start_trouble() as stranger:
            await trio.lowlevel.wait_readable(stranger)
            return in_peace, await median()


async def megabytes_after(folder: Path, matches: int) -> float:
    async with _room(folder) as room:
        await room.sit(await room.gather(WATCHERS))
        for played in range(matches):
            if played:
                await room.play_again()
            while not room.is_over:
                await room.move()
        return room.host.megabytes()


async def _flood(port: int) -> None:
    """Half ask for files, and half begin handshakes. Each request has a new connection."""

    async def keep_asking(method: str, path: str, body: bytes) -> None:
        client = HttpClient("127.0.0.1", port, _STRANGER)
        while True:
            with suppress(Exception):
                await client.request(method, path, body)
            client.close()
            client.capture.clear()

    async with trio.open_nursery() as nursery:
        for _ in range(_FLOODERS // 2):
            nursery.start_soon(keep_asking, "GET", "/shell.js", b"")
            nursery.start_soon(keep_asking, "POST", "/links", bytes([9]) + bytes(31))
        await trio.sleep(1)
        print('{"event": "flooding"}', flush=True)


if __name__ == "__main__":
    trio.run(_flood, int(sys.argv[1]))
