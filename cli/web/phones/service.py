"""Serving phones: the server and the link, with the keeper, the door and the owner's own seat."""

import re
from collections.abc import Callable
from contextlib import ExitStack

import trio

from toprench.cli.client.controller import Controller
from toprench.cli.client.start.invitation import read_invitation
from toprench.cli.client.start.plans import Join, Plan
from toprench.cli.errors import Failure, Refusal
from toprench.cli.locale import Words
from toprench.cli.text.explain import problem_failure, shown
from toprench.cli.web.phones.arrival import ArrivalPage
from toprench.cli.web.phones.door import Door
from toprench.cli.web.phones.keeper import Keeper
from toprench.cli.web.phones.kept_seat import KeptSeat
from toprench.cli.web.phones.news import News
from toprench.cli.web.phones.own_seat import OwnSeat
from toprench.cli.web.phones.site import Site
from toprench.cli.web.server.admission import new_code
from toprench.cli.web.server.web_server import WebServer
from toprench.cli.web.table import Extra, Seat, WatcherPage
from toprench.peer import PeerError
from toprench.peer import updates as u
from toprench.peer.addresses import LOOPBACK
from toprench.peer.net import own_addresses
from toprench.peer.store import PhoneFolder, Served


class Service:
    """All that the owner can see and order of the phones, in any front end.

    Seats can be kept from the start. Phones reach them once `open` has succeeded. `panels` makes
    the phones' corner of a watcher's page, and that of the owner's phone.
    """

    def __init__(
        self,
        owner: Controller,
        plan: Plan,
        site: Site,
        panels: Callable[["Service"], tuple[Extra, Extra]],
        nursery: trio.Nursery,
        tell: Callable[[News], None],
        changed: Callable[[], None],
    ) -> None:
        self.words = owner.profile.words
        self.code = new_code()
        # The addresses of this computer, the likeliest first, and the one whose link is shown.
        self.addresses: list[str] = []
        self.address = LOOPBACK
        # The latest news, with its number, for a page to show once.
        self.latest: tuple[int, News] | None = None
        self._owner = owner
        self._site = site
        self._bind = site.bind
        self._nursery = nursery
        self._tell = tell
        self._changed = changed
        self._is_resumed = False
        self._is_link_due = False
        self._server = site.server
        self._opening = trio.Lock()
        self._saved: tuple[bytes, Served] | None = None
        self._resources = ExitStack()

        seat = self._seat = self._resources.enter_context(Seat.beside(owner))
        join_code = plan.code if isinstance(plan, Join) else None
        self.keeper = Keeper(owner, join_code, nursery, self.changed, self.tell)
        for_watchers, for_owners_phone = panels(self)
        watching = WatcherPage(seat, site.settings, phones=for_watchers)
        onlooking = WatcherPage(seat, site.settings)
        self.door = Door(
            self.keeper,
            owner,
            site.settings,
            watching,
            onlooking,
            ArrivalPage,
            self.changed,
            self.tell,
        )
        self.own_seat = OwnSeat(seat, site.settings, for_owners_phone, self.tell)
        owner.listeners.append(self._hear_owner)

    # The link.

    @property
    def is_open(self) -> bool:
        return bool(self.addresses)

    @property
    def link(self) -> str:
        return self._url(self.code, self.address)

    @property
    def links(self) -> list[str]:
        return [self._url(self.code, address) for address in self.addresses]

    @property
    def private_link(self) -> str | None:
        """The one that moves the owner's seat, while they have asked to see it."""
        secret = self.own_seat.secret
        return self._url(secret, self.address) if secret else None

    @property
    def is_local_only(self) -> bool:
        return self.address == LOOPBACK

    def causes(self, words: Words) -> str:
        """Why a phone may not reach the link."""
        assert self._server is not None
        if self.is_local_only:
            return words("phones.local-only")
        return words("phones.causes", port=self._server.port)

    def _url(self, fragment: str, address: str) -> str:
        assert self._server is not None
        return self._server.url(fragment, address)

    def take_up(self, earlier: Served) -> None:
        """Go on as in an earlier stay, so that its pages come back by themselves."""
        if not self.is_open:
            self._is_resumed = True
            self._bind = self._bind or earlier.bind
            self.code = earlier.code if re.fullmatch("[0-9]{9}", earlier.code) else self.code
        for kept in self.keeper.seats:
            kept.is_removed |= kept.home.name in earlier.removed
        if earlier.is_seat_moved:
            self.own_seat.move()

    async def open(self, *, shows: bool = True) -> None:
        """Let phones in, and look afresh for our addresses. Raises `Failure` or `PeerError`."""
        async with self._opening:
            addresses = await trio.to_thread.run_sync(_reachable_addresses, self._bind)
            if not self.is_open:
                await self._listen()
            self.addresses = addresses
        if self.address not in addresses:
            self.address = addresses[0]
        if shows:
            self._is_link_due = True
            self._show_link_if_due()
        else:
            self.tell(News("serving"))

    def _show_link_if_due(self) -> None:
        """A person is first shown their own way to the table, which would push the code aside."""
        table = self._owner.table
        is_there = table.match or table.status.lobby or table.status.addresses
        if self._is_link_due and (is_there or not self._owner.profile.is_person):
            self._is_link_due = False
            self.tell(News("link"))

    async def _listen(self) -> None:
        if self._server is None:
            server = WebServer(
                self._owner.profile.home,
                self.words,
                self._report_fault,
                port=self._site.port,
                resuming=self._is_resumed,
            )
            await self._nursery.start(server.run)
            self._server = server
        self._server.open_to_lan(self._bind)
        self.door.open(self._server, self.code)
        self.own_seat.open(self._server)

    def next_address(self) -> None:
        place = self.addresses.index(self.address)
        self.address = self.addresses[(place + 1) % len(self.addresses)]
        self.tell(News("private-link" if self.private_link else "link"))

    async def close(self) -> None:
        self._owner.listeners.remove(self._hear_owner)
        self.door.close()
        self.own_seat.close()
        if self._site.server and self.is_open:
            self._site.server.close_to_lan()
        await self.keeper.close()
        self._resources.close()

    # The guests.

    def ask_remove(self, kept: KeptSeat, words: Words) -> str:
        key = "in-play" if self.keeper.is_needed(kept) else "at-once"
        return words(f"phones.ask-remove.{key}", name=self.keeper.label_of(kept))

    def give_join_code(self, text: str) -> None:
        """The host's new code, in whatever was typed or pasted. Raises `Refusal`."""
        try:
            self.keeper.give_code(read_invitation(text, self.words).code)
        except Failure as failure:
            raise Refusal(failure.message) from failure

    # News.

    def tell(self, news: News) -> None:
        self.latest = (self.latest[0] + 1 if self.latest else 1), news
        self._tell(news)
        self.changed()

    def changed(self) -> None:
        self._remember()
        self.door.follow()
        self._seat.changed()
        self._changed()

    def _hear_owner(self, update: u.Update) -> None:
        self.keeper.hear_owner(update)
        self._show_link_if_due()

    def _report_fault(self, error: Exception) -> None:
        why = self.words("phones.fault", error=shown(repr(error)))
        self._tell(News("trouble", {"why": why}))

    def _remember(self) -> None:
        """Keep what `resume` needs, for each match and whenever it changes."""
        match = self._owner.table.match
        if match is None or not self.is_open:
            return
        removed = tuple(kept.home.name for kept in self.keeper.seats if kept.is_removed)
        served = Served(self._bind, self.code, self.own_seat.is_moved, removed)
        saving = match.header.match_id, served
        if saving != self._saved:
            self._saved = saving
            try:
                PhoneFolder(self._owner.profile.home).save_served(*saving)
            except PeerError as error:
                self._tell(News("trouble", {"why": problem_failure(error, self.words).message}))


def _reachable_addresses(bind: str | None) -> list[str]:
    """Unless it is bound to one address, the server listens on IPv4 alone."""
    if bind == "localhost":
        return [LOOPBACK]
    return own_addresses(bind or "0.0.0.0")
