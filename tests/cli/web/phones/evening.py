"""Computers that keep seats, and scripted phones, on loopback."""

from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

import trio

from tests.cli.web.server.scripted_page import PATIENCE, ScriptedPage
from toprench.cli.client.start.plans import Join, OpenTable, Resume
from toprench.cli.client.start.profile import Profile
from toprench.cli.locale import Words
from toprench.cli.settings import Settings
from toprench.cli.web.phones.owner import phones_beside
from toprench.cli.web.phones.site import Site
from toprench.cli.web.table import Seat
from toprench.peer import Address
from toprench.protocol.games.registry import GAMES

LOOPBACK = "127.0.0.1"
RESUME = Resume(discovery=False)


def table(game="penta", players=3, **options):
    if game != "toprench":
        options = {"colours": 6, **options}
    chosen = GAMES[game].configure({"games": 1, **options}, players)
    return OpenTable(GAMES[game], chosen, 0, LOOPBACK, False, players, phones=True)


class Computer:
    """An owner's stay, with its phones. `news` is what the owner was told."""

    def __init__(self, home, name, plan, port):
        self.home = home
        self.news = []
        self.seat = Seat(Profile(home, name, Words("en")), plan)
        self.owner, self.table = self.seat.controller, self.seat.table
        self.phones = phones_beside(self.seat, Site(Settings(), LOOPBACK, port), self._hear)
        self.scope = trio.CancelScope()
        self.ended = trio.Event()
        self._changed = trio.Event()
        self.seat.pages.add(self)
        self.phones.watchers.append(self.seat_changed)

    def _hear(self, phones, news):
        assert news.kind != "trouble", news
        self.news.append(news)

    def seat_changed(self):
        self._changed.set()

    async def run(self):
        with self.scope:
            await self.phones.run(self.seat.run)
        self.ended.set()

    async def stop(self):
        self.scope.cancel()
        await self.ended.wait()

    async def until(self, condition):
        with trio.fail_after(PATIENCE):
            while not (found := condition()):
                self._changed = trio.Event()
                await self._changed.wait()
        return found

    async def told(self, kind):
        """The fields of the next news of that kind."""
        await self.until(lambda: any(news.kind == kind for news in self.news))
        news = next(news for news in self.news if news.kind == kind)
        self.news.remove(news)
        return news.fields

    @property
    def service(self):
        return self.phones.service

    @property
    def joining(self):
        """The plan of another computer that joins this one's table."""
        status = self.table.status
        return Join(status.code, Address(LOOPBACK, status.addresses[0].port))

    def kept(self, name):
        return next(kept for kept in self.service.keeper.present if kept.name == name)

    def play_by_bot(self):
        self.owner.set_away(True, bot=True)

    async def finished(self):
        await self.until(lambda: self.table.match and self.table.match.ended)
        return self.table.match.verdict


class Evening:
    def __init__(self, folder, nursery):
        self._folder, self._nursery = folder, nursery
        self.pages = []

    async def computer(self, name, plan, port=0):
        """A guest has sat down, and any link is there, by the time that this returns."""
        computer = Computer(self._folder / name, name, plan, port)
        self._nursery.start_soon(computer.run)
        if isinstance(plan, Join):
            await computer.until(lambda: computer.owner.confirmation)
            computer.owner.answer(True)
        if getattr(plan, "phones", False):
            await computer.told("link")
        return computer

    async def guest_computer(self, name, host):
        return await self.computer(name, replace(host.joining, phones=True))

    async def page(self, link, **options):
        self.pages.append(page := await ScriptedPage.open(link, **options))
        return page

    async def phone(self, computer, name, **options):
        """Scan, type a name and sit down."""
        page = await self.page(computer.service.link, **options)
        await page.send({"do": "sit", "name": name})
        await page.until(is_at_table)
        return page

    async def television(self, computer):
        page = await self.page(computer.service.link)
        await page.send({"do": "watch"})
        await page.until(is_at_table)
        return page


@asynccontextmanager
async def evening_in(folder):
    async with trio.open_nursery() as nursery:
        evening = Evening(folder, nursery)
        try:
            yield evening
        finally:
            for page in evening.pages:
                page.close()
        nursery.cancel_scope.cancel()


def is_at_table(parts):
    return parts["screen"] == "table"


def is_at_step(step):
    return lambda parts: parts.get("arrival", {}).get("step") == step


def first_move(choice):
    option = choice["ways"][0][0] if choice["ways"] else choice["actions"][0]["option"]
    return {"do": "pick", "asked": choice["asked"], "option": option}


async def play_to_the_end(page):
    """Take the first move on offer, each time."""
    answered = None

    def has_news(parts):
        return parts.get("finale") or (parts.get("choice") or {}).get("asked") not in (
            None,
            answered,
        )

    while await page.until(has_news) and not page.parts.get("finale"):
        answered = page.parts["choice"]["asked"]
        await page.send(first_move(page.parts["choice"]))


async def all_play(*pages):
    async with trio.open_nursery() as nursery:
        for page in pages:
            nursery.start_soon(partial(play_to_the_end, page))
