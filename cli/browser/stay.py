"""The owner's stay at one table, with their seat on a page."""

from collections.abc import Callable
from dataclasses import replace

from toprench.cli import play_options
from toprench.cli.browser.terminal import Terminal
from toprench.cli.client.controller import OpenPeer
from toprench.cli.client.start.plans import Plan
from toprench.cli.client.start.profile import Profile
from toprench.cli.environment import Environment
from toprench.cli.errors import Status
from toprench.cli.line import phone_lines
from toprench.cli.locale import Words
from toprench.cli.menu_options import route_of
from toprench.cli.naming import as_person
from toprench.cli.web.phones.owner import owners_panel, phones_beside
from toprench.cli.web.phones.site import Site
from toprench.cli.web.server.page import WebPage
from toprench.cli.web.server.web_server import WebServer
from toprench.cli.web.table import Rights, SeatPage
from toprench.cli.web.table.seat import WebSeat


class Stay:
    """A seat, its `page`, the phones beside it, and what the terminal says of them.

    If the table's host leaves and the owner goes on to another, that is part of the same stay.
    """

    def __init__(
        self,
        env: Environment,
        server: WebServer,
        open_peer: OpenPeer,
        plan: Plan,
        words: Words,
        afterwards: Callable[[], WebPage] | None = None,
    ) -> None:
        self._env = env
        self._server = server
        self._open_peer = open_peer
        self._afterwards = afterwards
        self.page = self._sit(WebSeat(_profile(env, words), plan, open_peer))

    async def run(self) -> Status:
        """Raises `PeerError` or `Failure`."""
        while True:
            seat = self._seat
            try:
                status = await self._phones.run(seat.run)
            finally:
                self._terminal.close()
            if seat.next_plan is None:
                return status
            profile = _profile(self._env, seat.controller.profile.words)
            following = self._sit(WebSeat(profile, seat.next_plan, self._open_peer, earlier=seat))
            self.page.hand_on(following)
            self.page = following

    def _sit(self, seat: WebSeat) -> WebPage:
        env = self._env
        assert seat.plan is not None
        self._seat = seat
        self._terminal = Terminal(env, seat.controller, seat.plan)
        seat.controller.attach(self._terminal)
        site = Site.of(env, self._server)
        self._phones = phones_beside(
            seat,
            site,
            lambda phones, news: phone_lines.tell(env, phones.service, news),
        )
        return SeatPage(
            seat,
            Rights.OWNER,
            site.settings,
            afterwards=self._afterwards,
            phones=owners_panel(self._phones, seat),
            route=route_of(env),
        )


def _profile(env: Environment, words: Words) -> Profile:
    profile = replace(play_options.profile_of(env), words=words)
    if profile.bot:
        return profile
    # Someone is at the page, whatever the terminal is connected to.
    delay = play_options.READABLE_PACE if env.option("delay") is None else profile.delay
    return replace(as_person(profile, env), delay=delay)
