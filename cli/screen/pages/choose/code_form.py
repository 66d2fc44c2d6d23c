"""Asking for a code, to sit down or to watch, with the tables that are in sight."""

from collections.abc import Callable

from toprench.cli.client.start import plans
from toprench.cli.client.start.invitation import read_invitation
from toprench.cli.client.start.sighted import BadField, SightedTables, plan_for_code
from toprench.cli.errors import Failure
from toprench.cli.locale import game_title
from toprench.cli.screen.ui.forms import Form, TextRow
from toprench.cli.screen.ui.page import heading
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import Surface
from toprench.cli.screen.ui.text_field import TextField
from toprench.cli.text.explain import shown
from toprench.peer.addresses import Address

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
        self._tables = SightedTables(shell.redraw_soon, watching=watching)
        self._browses = self._discovery and address is None
        if self._browses:
            shell.after_drawing(lambda: shell.spawn(self._browse))

    async def _browse(self) -> None:
        """List the tables in sight, for as long as this page is open."""
        import trio

        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._tables.look)
            while self in self.shell.pages:
                await trio.sleep(_POLL_SECONDS)
            nursery.cancel_scope.cancel()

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
        typed = self._code.text, self._address.text
        try:
            plan = plan_for_code(
                *typed, self.words, watching=self._watching, discovery=self._discovery
            )
        except BadField as bad:
            self.problem = bad.message
            self.cursor.at = 0 if bad.field == "code" else 1
        else:
            self._follow(plan)

    def draw(self, s: Surface) -> None:
        words = self.words
        body = self.body(s, self._title)
        y = self.draw_rows(body, 1, 2) + 1
        if not self._browses:
            return
        heading(body, y, self._tables.title(words))
        if not self._tables.adverts:
            body.prose(y + 1, self._tables.why_none(words), "quiet")
        for row, table in enumerate(self._tables.adverts.values(), y + 1):
            name = s.fit(shown(table.name), 16)
            game = game_title(shown(table.game), words)
            text = words(
                "play.table", name=name, game=s.fit(game, 12), digits=self._tables.digits(table)
            )
            body.put(0, row, s.fit(text, body.width))
