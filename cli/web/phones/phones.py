"""The phones of one stay, as a front end holds them. It costs nothing until one is wanted."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar

import trio

from toprench.cli.client.controller import Controller
from toprench.cli.client.start.plans import Continue, Join, OpenTable, Plan, Resume
from toprench.cli.errors import Failure
from toprench.cli.text.explain import problem_failure
from toprench.cli.web.phones.news import News
from toprench.cli.web.phones.site import Site
from toprench.peer import PeerError
from toprench.peer import updates as u
from toprench.peer.errors import first_error
from toprench.peer.store import PhoneFolder, Served

if TYPE_CHECKING:
    from toprench.cli.web.phones.service import Service

T = TypeVar("T")


class Phones:
    """Serves phones beside the `owner`'s stay: if the plan says so, on `show`, or as before.

    "As before" is when the owner resumes a match in which phones were served, or plays on from one.
    `tell` is given the news.
    """

    def __init__(
        self,
        owner: Controller,
        plan: Plan,
        site: Site,
        tell: Callable[[News], None],
    ) -> None:
        self.owner = owner
        self.service: Service | None = None
        # Each is called whenever the `service` may look different.
        self.watchers: list[Callable[[], None]] = []
        self._plan = plan
        self.site = site
        self._tell = tell
        self._has_looked_back = False
        self._nursery: trio.Nursery | None = None
        owner.listeners.append(self._look_back)
        owner.take_phones_order = self._take_typed

    async def run(self, play: Callable[[], Awaitable[T]]) -> T:
        """Serve for as long as `play`, the owner's stay, lasts. Raises `Failure`, or as it does."""
        try:
            async with trio.open_nursery() as self._nursery:
                try:
                    return await self._serve_during(play)
                finally:
                    with trio.CancelScope(shield=True):
                        if self.service:
                            await self.service.close()
                    self._nursery.cancel_scope.cancel()
        except BaseExceptionGroup as group:
            raise first_error(group) from None
        finally:
            self._nursery = self.service = None
            self._changed()
        raise AssertionError("only its own end cancels the nursery")

    def show(self) -> None:
        """Start serving, unless that is done, and show the link."""
        if self._nursery:
            self._nursery.start_soon(self._open_or_say_why)

    async def _serve_during(self, play: Callable[[], Awaitable[T]]) -> T:
        if isinstance(self._plan, OpenTable | Join | Continue) and self._plan.phones:
            await self._begin().open()
        result = await play()
        if self.service and not self.owner.leaving:
            await self.service.keeper.play_out()
        return result

    def _begin(self, earlier: Served | None = None) -> "Service":
        if self.service is None:
            from toprench.cli.web.phones.panel import panels_of
            from toprench.cli.web.phones.service import Service

            assert self._nursery is not None
            self.service = Service(
                self.owner,
                self._plan,
                self.site,
                panels_of,
                self._nursery,
                self.tell,
                self._changed,
            )
        if earlier:
            self.service.take_up(earlier)
        return self.service

    async def _open_or_say_why(self, *, shows: bool = True) -> None:
        try:
            await self._begin().open(shows=shows)
        except Failure as failure:
            self.tell(News("trouble", {"why": failure.message}))
        except PeerError as error:
            why = problem_failure(error, self.owner.profile.words).message
            self.tell(News("trouble", {"why": why}))

    def _look_back(self, update: u.Update) -> None:
        """At the stay's first match or offer. No hand has been shown by then."""
        offer = self.owner.table.status.offer
        if self._has_looked_back or self._nursery is None:
            return
        if isinstance(update, u.Opened):
            self._has_looked_back = True
            if isinstance(self._plan, Resume):
                self._bring_back(update.header.match_id)
        elif offer and offer.carried and self.owner.table.status.lobby:
            self._bring_back(offer.carried.match_id)

    def _bring_back(self, match_id: bytes) -> None:
        self._has_looked_back = True
        folder = PhoneFolder(self.owner.profile.home)
        served = folder.served(match_id)
        homes = folder.guests_of(match_id)
        if served or homes:
            assert self._nursery is not None
            self._begin(served).keeper.recall(homes)
            self._nursery.start_soon(self._open_again)

    async def _open_again(self) -> None:
        await self._open_or_say_why(shows=False)

    def _take_typed(self, text: str) -> None:
        if text:
            from toprench.cli.web.phones.typed import obey

            obey(self.service, text, self.owner.profile.words)
        else:
            self.show()

    def _changed(self) -> None:
        for watcher in self.watchers:
            watcher()

    def tell(self, news: News) -> None:
        self._tell(news)
        self._changed()
