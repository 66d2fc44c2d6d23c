"""Asking for a code, to sit down or to watch, with the tables that are in sight."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from toprench.cli.client.start import plans
from toprench.cli.client.start.invitation import find_address, read_invitation
from toprench.cli.errors import Failure
from toprench.cli.locale import game_title
from toprench.cli.screen.ui.forms import Form, TextRow
from toprench.cli.screen.ui.page import heading
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import Surface
from toprench.cli.screen.ui.text_field import TextField
from toprench.cli.text.explain import shown
from toprench.peer.addresses import Address

if TYPE_CHECKING:
    from toprench.peer.net.discovery import Advert, Sighting

_MOST_TABLES = 50
_POLL_SECONDS = 0.2


class CodeForm(Form):
    """The form for a code and an address. It starts with what was typed on an `earlier` one.

    `follow` is given the plan.
    """

    def __init__(
        self,
        shell: Shell,
        title: str,
        follow: Callable[[plans.Plan], object],
        address: Address | None = None,
        earlier: "CodeForm | None" = None,
        *,
        watching: bool = False,
    ) -> None:
        words = shell.env.words
        self._watching = watching
        self._title = title
        self._follow = follow
        self._command = "watch" if watching else "join"
        self._discovery = not shell.env.option("no_discovery")
        self._code: TextField = earlier._code if earlier else TextField(most=400)
        self._address: TextField = (
            earlier._address if earlier else TextField(str(address or ""), 260)
        )
        optional = words("screen.join.optional") if self._discovery else "192.168.1.20:7381"
        rows = [
            TextRow(
                words("screen.join.code"),
                self._code,
                "000-000-000",
                words("screen_lobby.watch.code.about" if watching else "screen.join.code.about"),
            ),
            TextRow(
                words("screen.join.address"),
                self._address,
                optional,
                words("screen.join.address.about"),
            ),
        ]
        button = words("screen_lobby.key.watch" if watching else "screen.key.join")
        super().__init__(shell, [*rows], button)
        self._tables: dict[bytes, Advert] = {}
        self._browses = self._discovery and address is None
        self._why_none = words("screen.join.looking")
        if self._browses:
            shell.after_drawing(lambda: shell.spawn(self._browse))

    async def _browse(self) -> None:
        """List the tables in sight, for as long as this page is open."""
        import trio

        from toprench.peer.net import discovery

        async def browse() -> None:
            try:
                await discovery.browse(self._seen, self._gone)
            except discovery.DiscoveryFailed as failure:
                key = "machine.blind" if failure.cause else "screen.join.blind"
                self._why_none = self.words(key, cause=shown(failure.cause))
                self.shell.redraw()

        async with trio.open_nursery() as nursery:
            nursery.start_soon(browse)
            while self in self.shell.pages:
                await trio.sleep(_POLL_SECONDS)
            nursery.cancel_scope.cancel()

    def _digits(self, advert: "Advert") -> str | None:
        return advert.watch if self._watching else advert.digits

    def _seen(self, sighting: "Sighting") -> None:
        if not self._digits(sighting.advert):
            # It may have been listed before its seats were taken.
            self._gone(sighting.advert.table)
        elif len(self._tables) < _MOST_TABLES:
            self._tables[sighting.advert.table] = sighting.advert
            self.shell.redraw_soon()

    def _gone(self, table: bytes) -> None:
        if self._tables.pop(table, None):
            self.shell.redraw_soon()

    def paste(self, text: str) -> None:
        """A paste that has a code in it fills the form, whichever row has the cursor."""
        try:
            invitation = read_invitation(text, self.words, self._command)
        except Failure:
            super().paste(text)
            return
        self.problem = ""
        self._code.replace(str(invitation.code))
        if invitation.address:
            self._address.replace(str(invitation.address))

    def submit(self) -> None:
        words = self.words
        at = 0
        try:
            invitation = read_invitation(self._code.text, words, self._command)
            at = 1
            typed = self._address.text.strip()
            address = find_address(typed, words) if typed else invitation.address
        except Failure as failure:
            self.problem = failure.message
            self.cursor.at = at
            return
        if address is None and not self._discovery:
            self.problem = words("screen.join.needs-address")
            self.cursor.at = 1
            return
        plan = (plans.Watch if self._watching else plans.Join)(invitation.code, address)
        self._follow(plan)

    def draw(self, s: Surface) -> None:
        words = self.words
        body = self.body(s, self._title)
        y = self.draw_rows(body, 1, 2) + 1
        if not self._browses:
            return
        heading(body, y, words("screen_lobby.watch.tables" if self._watching else "play.tables"))
        if not self._tables:
            body.prose(y + 1, self._why_none, "quiet")
        for row, table in enumerate(self._tables.values(), y + 1):
            name = s.fit(shown(table.name), 16)
            game = game_title(shown(table.game), words)
            text = words("play.table", name=name, game=s.fit(game, 12), digits=self._digits(table))
            body.put(0, row, s.fit(text, body.width))
