"""The server as the rest of the program uses it."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import trio

from toprench.cli.errors import Failure, Status
from toprench.cli.locale import Words
from toprench.cli.text.explain import shown
from toprench.cli.web.server.admission import Admission
from toprench.cli.web.server.connections import Connections
from toprench.cli.web.server.links import Links
from toprench.cli.web.server.listener import EVERYWHERE, LOOPBACK, HttpListener
from toprench.cli.web.server.page import Tab, WebPage
from toprench.cli.web.server.tab import Services
from toprench.cli.web.server.tokens import OWNER, Holder, Tokens
from toprench.peer.errors import PeerError, cause_of

DEFAULT_PORT = 7382

# They are tried in order, so that a second program also has the same port each time.
_USUAL_PORTS = range(DEFAULT_PORT, DEFAULT_PORT + 8)


class WebServer:
    """The pages of one home. Start it with `await nursery.start(server.run)`."""

    def __init__(
        self,
        home: Path,
        words: Words,
        report_fault: Callable[[Exception], None],
        *,
        port: int | None = None,
        resuming: bool = False,
    ) -> None:
        """With no `port`, one is found: if `resuming`, first the last run's. Raises `PeerError`.

        `report_fault` hears of any bug in a page, which ends neither the server nor the match.
        """
        self.tokens = Tokens(home)
        self.admission = Admission(self.tokens)
        self._words = words
        self._report_fault = report_fault
        last = [self.tokens.last_port] if resuming and self.tokens.last_port else []
        self._ports = [*last, *_USUAL_PORTS, 0] if port is None else [port]
        self._listener: HttpListener
        self._links: Links

    @property
    def port(self) -> int:
        return self._listener.port

    async def run(self, task_status: trio.TaskStatus[None] = trio.TASK_STATUS_IGNORED) -> None:
        """Serve on loopback until cancelled. Raises `Failure` if the port cannot be had."""
        async with trio.open_nursery() as nursery:
            services = Services(self.tokens, nursery, self._report_fault)
            self._links = Links(self.admission, services, self._words)
            connections = Connections(self._links, nursery, self._report_fault)
            self._listener = HttpListener(nursery, connections.take)
            try:
                self._listener.open(self._ports)
            except OSError as error:
                failure = self._cannot_listen(LOOPBACK, self._ports[-1], error)
            else:
                try:
                    # A home that cannot be written is reported by whatever needs it more.
                    with suppress(PeerError):
                        self.tokens.remember_port(self.port)
                    task_status.started()
                    await trio.sleep_forever()
                finally:
                    self._listener.close()
                    connections.drop_all()
        raise failure

    def open_to_lan(self, bind: str | None = None) -> None:
        """Also listen at that address, or at all of IPv4. Raises `Failure`, and changes nothing."""
        try:
            self._listener.reach(LOOPBACK if bind == "localhost" else bind or EVERYWHERE)
        except OSError as error:
            raise self._cannot_listen(bind or EVERYWHERE, self.port, error) from error

    def close_to_lan(self) -> None:
        """Take no more connections from the LAN. Tabs that are linked must be dismissed too."""
        self.open_to_lan(LOOPBACK)

    def url(self, fragment: str, address: str = LOOPBACK) -> str:
        host = f"[{address}]" if ":" in address else address
        return f"http://{host}:{self.port}/#{fragment}"

    def admit_owner(self, page: WebPage) -> str:
        """Let the owner's browsers in to a page. Gives an address that lets in one more, once."""

        def welcome(tab: Tab) -> WebPage:
            tab.holder = OWNER
            # With no token the page still works, until it is reloaded.
            with suppress(PeerError):
                tab.give_token(OWNER)
            return page

        self.admission.accept_tokens(OWNER.kind, lambda tab: page)
        return self.url(self.admission.offer_secret(welcome, for_owner=True))

    def revoke(self, holder: Holder, farewell: Callable[[Words], str]) -> None:
        """End a holder's tokens, and dismiss their tabs with a sentence. Raises `PeerError`."""
        for tab in self._links.tabs:
            if tab.holder == holder and tab.farewell is None:
                tab.dismiss(farewell(tab.words))
        self.tokens.revoke(holder)

    def _cannot_listen(self, address: str, port: int, error: OSError) -> Failure:
        fields = {"address": shown(address), "port": port, "cause": cause_of(error)}
        return Failure(self._words("link.cannot-listen", **fields), Status.NO_CONNECTION)
