"""The door: which page each phone gets, from its arrival to its seat."""

import secrets
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import trio

from toprench.cli.client.controller import Controller
from toprench.cli.errors import Refusal
from toprench.cli.settings import Settings
from toprench.cli.text.explain import problem_failure, shown
from toprench.cli.web.phones.claims import Claims, SeatClaim
from toprench.cli.web.phones.keeper import Keeper
from toprench.cli.web.phones.kept_seat import KeptSeat
from toprench.cli.web.phones.news import News
from toprench.cli.web.server.page import Tab, WebPage
from toprench.cli.web.server.tokens import Holder
from toprench.cli.web.server.web_server import WebServer
from toprench.cli.web.table import Rights, Seat, SeatPage
from toprench.peer import PeerError

GUEST = "guest"
# With such a token a television finds the next table too, whose code is another. It gives no seat.
WATCHER = "watcher"
# Anyone in the room can come in, and each new guest is a folder on the owner's disk.
MOST_GUESTS = 32
# Phones can share an address, as they do behind a container's port.
MOST_GUESTS_AT_AN_ADDRESS = 8
# Further watchers get no token, since each new one brings the end of the oldest nearer.
MOST_WATCHERS_AT_AN_ADDRESS = 8


@dataclass(eq=False)
class _Newcomer:
    """A new guest of this table. Their place is taken while they are still being stored."""

    address: str
    kept: KeptSeat | None = None


class Door:
    """Lets in whoever has the code or a guest's token, and moves their tabs as they sit or leave.

    A tab belongs to the guest whose token it holds, and is only ever shown that guest's seat.
    Until then it has a page of its own, which `arrival` makes. Watchers see `watching`, which shows
    the code. Those who did not come with it see `onlooking`, which does not.
    """

    def __init__(
        self,
        keeper: Keeper,
        owner: Controller,
        settings: Settings,
        watching: WebPage,
        onlooking: WebPage,
        arrival: Callable[["Door", Tab], WebPage],
        changed: Callable[[], None],
        tell: Callable[[News], None],
    ) -> None:
        self.keeper = keeper
        self.owner = owner
        self.claims = Claims()
        self._settings = settings
        self._watching = watching
        self._onlooking = onlooking
        self._arrival = arrival
        self._changed = changed
        self._tell = tell
        self._server: WebServer | None = None
        self._arrivals: list[WebPage] = []
        self._seat_pages: dict[KeptSeat, tuple[Seat, WebPage]] = {}
        self._newcomers: list[_Newcomer] = []
        self._watchers: Counter[str] = Counter()
        self._giving_token = trio.CapacityLimiter(1)

    def open(self, server: WebServer, code: str) -> None:
        self._server = server
        server.admission.accept_code(code, self._page_for, self._tell_shut_out)
        for kind in GUEST, WATCHER:
            server.admission.accept_tokens(kind, self._page_for)

    def close(self) -> None:
        """Each page keeps trying, and so finds the next table that serves phones."""
        if self._server:
            self._server.admission.refuse_code()
            for kind in GUEST, WATCHER:
                self._server.admission.refuse_tokens(kind)
        for tab in self._tabs:
            tab.unlink()

    def _tell_shut_out(self, address: str) -> None:
        self._tell(News("shut-out", {"address": shown(address)}))

    # Tabs and their pages.

    @property
    def _tabs(self) -> list[Tab]:
        seated = (page for _, page in self._seat_pages.values())
        pages = self._watching, self._onlooking, *self._arrivals, *seated
        return [tab for page in pages for tab in page.tabs]

    def guest_of(self, tab: Tab) -> KeptSeat | None:
        return next((kept for kept in self.keeper.seats if tab.holder == _holder(kept)), None)

    def is_invited(self, tab: Tab) -> bool:
        """Whether it may ask for a seat: it has this table's code, or a guest's token."""
        return tab.has_code or self.guest_of(tab) is not None

    def _page_for(self, tab: Tab) -> WebPage:
        kept = self.guest_of(tab)
        if kept in self._seat_pages:
            return self._seat_pages[kept][1]
        self._arrivals = [page for page in self._arrivals if page.tabs]
        self._arrivals.append(self._arrival(self, tab))
        return self._arrivals[-1]

    def follow(self) -> None:
        """Give a page to each guest who has sat down, and take it from each who has got up."""
        for kept in self.keeper.present:
            seat = kept.seat if kept.is_seated and not kept.is_removed else None
            shown_seat, _ = self._seat_pages.get(kept, (None, None))
            if seat is shown_seat:
                continue
            tabs = [tab for tab in self._tabs if tab.holder == _holder(kept)]
            if seat:
                self._seat_pages[kept] = seat, SeatPage(seat, Rights.GUEST, self._settings)
            else:
                del self._seat_pages[kept]
            for tab in tabs:
                self.show_own_page(tab)
        for page in self._arrivals:
            page.changed()

    def show_own_page(self, tab: Tab) -> None:
        tab.show(self._page_for(tab))

    # What a phone asks for.

    async def watch(self, tab: Tab) -> None:
        self.withdraw_claim(tab)
        if tab.holder is None and self._watchers[tab.address] < MOST_WATCHERS_AT_AN_ADDRESS:
            self._watchers[tab.address] += 1
            with suppress(PeerError):
                await self._give_token(tab, Holder(WATCHER, secrets.token_hex(8)))
        tab.show(self._watching if self.is_invited(tab) else self._onlooking)

    async def _give_token(self, tab: Tab, holder: Holder) -> None:
        await trio.to_thread.run_sync(tab.give_token, holder, limiter=self._giving_token)

    async def sit(self, tab: Tab, name: str) -> None:
        """Raises `Refusal`."""
        kept = self.guest_of(tab)
        if kept and kept.is_removed:
            raise Refusal(tab.words("phones.arrival.removed"))
        if not self.keeper.can_seat:
            raise Refusal(tab.words("phones.arrival.only-watching"))
        if kept is None and not self._has_room_for(tab.address):
            raise Refusal(tab.words("phones.too-many-guests"))
        try:
            kept = await self._store(tab, kept, name)
        except PeerError as error:
            self._tell_trouble(error)
            raise Refusal(tab.words("phones.arrival.failed")) from error
        self.claims.withdraw(tab)
        self._seat(kept)

    def _has_room_for(self, address: str) -> bool:
        taken = [new.address for new in self._newcomers if not (new.kept and new.kept.is_removed)]
        return len(taken) < MOST_GUESTS and taken.count(address) < MOST_GUESTS_AT_AN_ADDRESS

    async def _store(self, tab: Tab, kept: KeptSeat | None, name: str) -> KeptSeat:
        if kept:
            await self.keeper.update_guest(kept, name, tab.words.language)
            return kept
        self._newcomers.append(newcomer := _Newcomer(tab.address))
        newcomer.kept = await self.keeper.add_guest(name, tab.words.language)
        await self._give_token(tab, _holder(newcomer.kept))
        return newcomer.kept

    def _seat(self, kept: KeptSeat) -> None:
        is_news = not kept.has_come
        self.keeper.sit(kept)
        if is_news:
            self._tell(News("arrived", {"name": self.keeper.label_of(kept)}))

    def claim(self, tab: Tab, kept: KeptSeat) -> SeatClaim:
        """Raises `Refusal`."""
        claim = self.claims.make(kept, tab)
        self._tell(News("claim", {"name": self.keeper.label_of(kept), "digits": claim.digits}))
        return claim

    def withdraw_claim(self, tab: Tab) -> None:
        self.claims.withdraw(tab)
        self._changed()

    # What the owner orders.

    def answer_claim(self, digits: str, is_granted: bool) -> None:
        """Granting it ends the guest's old tokens, and tells their pages. Raises `Refusal`."""
        words = self.owner.profile.words
        claim = self.claims.with_digits(digits)
        if claim is None:
            raise Refusal(words("phones.no-such-claim"))
        if not is_granted:
            self.withdraw_claim(claim.tab)
            return
        assert self._server is not None
        holder = _holder(claim.kept)
        try:
            self._server.revoke(holder, lambda words: words("phones.seat-elsewhere"))
            claim.tab.give_token(holder)
        except PeerError as error:
            raise Refusal(problem_failure(error, words).message) from error
        self.claims.grant(claim)
        claim.kept.is_removed = False
        self.show_own_page(claim.tab)
        self._seat(claim.kept)

    def _tell_trouble(self, error: PeerError) -> None:
        why = problem_failure(error, self.owner.profile.words).message
        self._tell(News("trouble", {"why": why}))


def _holder(kept: KeptSeat) -> Holder:
    return Holder(GUEST, kept.home.name)
