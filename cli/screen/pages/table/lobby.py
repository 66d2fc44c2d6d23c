"""Before the first match: the wait for a table, its invitation, and who has sat down."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from toprench.cli.client.start.plans import Continue, Join, OpenTable, Plan, Watch
from toprench.cli.errors import Refusal
from toprench.cli.screen.pages.table import lobby_view
from toprench.cli.screen.pages.table.chatting import open_chat
from toprench.cli.screen.pages.table.naming import rename_key
from toprench.cli.screen.pages.table.phones_key import phones_key
from toprench.cli.screen.pages.table.seating import Seating
from toprench.cli.screen.pages.table.watch_code_page import WatchCodePage
from toprench.cli.screen.ui.page import Key, Page
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import StyledText, Surface
from toprench.cli.screen.ui.widgets import Dialog
from toprench.cli.text.narration import terms
from toprench.cli.text.seating import about_game, clock_texts, progress_text, short_terms

if TYPE_CHECKING:
    from toprench.cli.client.controller import Controller
    from toprench.cli.client.table.table_state import TableState
    from toprench.peer.status import LobbyStatus, TableStatus
    from toprench.protocol.wire.header import Header

_ROWS = 21


@dataclass(frozen=True)
class _Seated:
    """What the lobby has to show and to command, once the peer has been imported."""

    table: "TableState"
    controller: "Controller"
    seating: Seating


class LobbyPage(Page):
    """The page that is up until a match opens. The peer driver fills in its attributes."""

    def __init__(self, shell: Shell, plan: Plan) -> None:
        super().__init__(shell)
        self._plan = plan
        self._seated: _Seated | None = None
        self.discovery = isinstance(plan, OpenTable | Continue) and plan.discovery
        # The latest notice stays until the next key, and then the latest warning shows again.
        self.notices: list[StyledText] = []
        self.warnings: list[str] = []
        self.invitation: Header | None = None

    def attach(self, table: "TableState", controller: "Controller") -> None:
        level = self._plan.level if isinstance(self._plan, OpenTable) else "normal"
        self._seated = _Seated(table, controller, Seating(self.shell, table, controller, level))

    @property
    def _is_hosting(self) -> bool:
        return isinstance(self._plan, OpenTable | Continue)

    @property
    def _hosted(self) -> "TableStatus | None":
        """The status of a table that we host, once it listens."""
        status = self._seated.table.status if self._seated and self._is_hosting else None
        return status if status and status.addresses else None

    @property
    def _lobby(self) -> "LobbyStatus | None":
        return self._seated.table.lobby if self._seated else None

    @property
    def _said(self) -> list[StyledText]:
        return [*((text, "bad") for text in self.warnings), *self.notices]

    # Keys.

    def takes_mouse(self) -> bool:
        return False

    def press(self, name: str) -> None:
        self.notices = []
        try:
            super().press(name)
        except Refusal as refusal:
            self._complain(refusal.message)

    def keys(self) -> list[Key]:
        words = self.words
        seated = self._seated
        if seated and self.invitation:
            answer = seated.controller.answer
            return [
                Key("enter", partial(answer, True), words("screen.key.sit")),
                *self._waiting_keys(seated),
                Key("escape", partial(answer, False), words("screen.key.decline")),
            ]
        keys = []
        if seated and (self._hosted or (self._lobby and self._lobby.seat is not None)):
            keys.append(phones_key(seated.controller))
        if seated and self._hosted:
            keys += [
                *seated.seating.keys(),
                Key("n", seated.controller.renew_code, words("screen_lobby.key.new-code")),
                Key("w", self._show_watch_code, words("screen_lobby.key.spectators")),
            ]
        if seated:
            keys += self._waiting_keys(seated)
        if self._is_hosting:
            label = words("screen_lobby.key.close" if self._lobby else "screen.key.close")
        else:
            label = words("screen.key.leave" if self._lobby else "screen.key.cancel")
        return [*keys, Key("escape q", self._leave, label)]

    def _waiting_keys(self, seated: _Seated) -> list[Key]:
        """What anyone can do until play begins."""
        controller = seated.controller
        status = seated.table.status
        keys = []
        if status.allows("chat") and self._lobby:
            chat = partial(open_chat, self.shell, controller, self._complain)
            keys.append(Key("c", chat, self.words("screen_play.key.chat")))
        if seated.table.game_to_read:
            keys.append(Key("r ?", controller.show_rules, self.words("screen.key.rules")))
        if status.allows("rename"):
            keys.append(rename_key(self.shell, controller))
        return keys

    def _complain(self, text: str) -> None:
        self.notices.append((text, "bad"))

    def _leave(self) -> None:
        if self._seated is None:
            self.close()
            return
        leave = self._seated.controller.leave
        guests = self._lobby.seats[1:] if self._lobby and self._is_hosting else ()
        if any(not guest.bot for guest in guests):
            question = self.words("screen_lobby.ask-close")
            self.shell.push(Dialog(self.shell, question, leave, grave=True))
        else:
            leave()

    def _show_watch_code(self) -> None:
        assert self._seated is not None
        table = self._seated.table
        WatchCodePage.open(self.shell, table, self._seated.controller, discovery=self.discovery)

    # Drawing.

    def draw(self, s: Surface) -> None:
        body = self.frame(s, self._title())
        body = body.part(0, (body.height - _ROWS) // 2, body.width, body.height)
        hosted = self._hosted
        if self.invitation and self._seated:
            name = self._seated.controller.profile.name
            y = lobby_view.draw_invitation(body, self.invitation, name)
        elif self._lobby:
            y = self._draw_table(body, self._lobby)
        elif hosted and hosted.code:
            y = lobby_view.draw_pair(body, hosted, discovery=self.discovery)
            if not self._said:
                body.centre(y + 1, self.words("screen.waiting-for-guest"), "quiet")
        else:
            y = body.prose(8, self._what_is_awaited(), "strong", centred=True)
        for text, style in self._said[-1:]:
            spare = y + len(body.wrap(text, body.width)) < body.height
            body.prose(y + 1 if spare else y, text, style, centred=True)

    def _title(self) -> str:
        plan = self._plan
        words = self.words
        offer = self._seated.table.status.offer if self._seated else None
        if self._lobby and offer and not self.invitation:
            return short_terms(offer, words)
        if isinstance(plan, OpenTable):
            clock = clock_texts(plan.clock, words)
            return ", ".join([terms(plan.game, plan.options, words), *clock])
        if isinstance(plan, Watch):
            return words("screen_lobby.menu.watch")
        return words("play.menu.join") if isinstance(plan, Join) else "Toprench"

    def _what_is_awaited(self) -> str:
        if self._seated and (progress := self._seated.table.progress):
            return progress_text(progress, self.words)
        if isinstance(self._plan, Watch):
            return self.words("screen_lobby.waiting-for-match")
        return self.words("screen.connecting" if isinstance(self._plan, Join) else "screen.opening")

    def _draw_table(self, s: Surface, lobby: "LobbyStatus") -> int:
        assert self._seated is not None
        words = self.words
        table = self._seated.table
        hosted = self._hosted
        if hosted:
            y = lobby_view.draw_join_code(s, hosted, lobby, discovery=self.discovery)
        elif table.status.code:
            y = lobby_view.draw_join_code(s, table.status, lobby, discovery=False)
        else:
            key = "screen_lobby.you-watch" if lobby.seat is None else "screen_lobby.you-sit"
            s.centre(1, words(key, name=s.fit(lobby.seats[0].name, 32)), "strong")
            s.prose(3, about_game(table.game_to_read or "", words), centred=True)
            y = 7
        y = self._seated.seating.draw(s, y)
        if hosted and hosted.watch_code:
            s.put(2, y, words("screen_lobby.watch-code", code=hosted.watch_code), "chat")
            y += 1
        if table.chat and not self._said:
            lobby_view.draw_lobby_chat(s.part(0, y, s.width, s.height), table.chat)
        elif not self._said:
            full = len(lobby.seats) == lobby.wanted and not lobby.absent
            key = "screen_lobby.starting" if full else "screen_lobby.starts-when-full"
            if table.status.redialling:
                key = "errors.notice.host-lost"
            s.centre(y + 1, words(key), "quiet")
            if hosted:
                # A host's bar may have no room for them.
                keys = self._waiting_keys(self._seated)
                s.centre(y + 2, "   ".join(f"{k.caption(words)} {k.label}" for k in keys), "quiet")
        return y
