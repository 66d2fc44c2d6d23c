"""The table at a glance: its seats and their keys, the check digits, and the evening's score."""

from functools import partial

from toprench.cli.client.controller import Controller
from toprench.cli.client.start.plans import address_commands
from toprench.cli.client.table.advice import counting_text
from toprench.cli.client.table.marks import keeper_marks
from toprench.cli.client.table.table_state import TableState
from toprench.cli.errors import Refusal
from toprench.cli.screen.board.dealing_view import spaced
from toprench.cli.screen.board.scoreboard_view import draw_evening
from toprench.cli.screen.board.seats import tags_of
from toprench.cli.screen.pages.table.naming import rename_key
from toprench.cli.screen.pages.table.phones_key import phones_key
from toprench.cli.screen.pages.table.seating import Seating, draw_sitter
from toprench.cli.screen.pages.table.table_notices import resume_commands
from toprench.cli.screen.ui.page import Key, Page, heading, key_bar
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import StyledText, Surface
from toprench.cli.screen.ui.widgets import Dialog
from toprench.cli.text.seating import carried_text, short_terms

_MOST_ROWS = 80
_STEP = 5


class TablePage(Page):
    """The page on who is at the table. While a match is on offer, it has that match's lobby."""

    def __init__(self, shell: Shell, table: TableState, controller: Controller) -> None:
        super().__init__(shell)
        assert table.match is not None
        self._table = table
        self._state = table.match
        self._controller = controller
        self._seating = Seating(shell, table, controller)
        self._top = 0
        self._hidden_rows = 0

    def takes_mouse(self) -> bool:
        return False

    def press(self, name: str) -> None:
        try:
            super().press(name)
        except Refusal as refusal:
            self.shell.push(Dialog(self.shell, refusal.message))

    def keys(self) -> list[Key]:
        keys = self._seating.keys()
        if self._table.offer and self._table.is_host:
            label = self.words("screen_lobby.key.new-code")
            keys.append(Key("n", self._controller.renew_code, label))
        keys.append(rename_key(self.shell, self._controller))
        if self._state.live and not self._table.status.is_practice:
            keys.append(phones_key(self._controller, shown=self._table.status.role != "spectator"))
        if self._hidden_rows:
            label = self.words("screen.key.scroll")
            keys.append(Key("pagedown down", partial(self._scroll, _STEP), label))
            keys.append(Key("pageup up", partial(self._scroll, -_STEP)))
        return [*keys, self.back_key(), Key("i", self.close)]

    def draw(self, s: Surface) -> None:
        table = self._table
        lobby = table.lobby
        header = table.offer if lobby and table.offer else self._state.header
        body = self.frame(s, short_terms(header, self.words))
        # It is drawn at full length, and then shown from the row that has been scrolled to.
        whole = Surface(body.width, _MOST_ROWS, s.theme, self.words)
        y = (self._seating.draw(whole, 0) if lobby else self._draw_seats(whole)) + 1
        for text, style in self._codes():
            y = whole.prose(y, text, style)
        if used := draw_evening(whole.part(0, y, whole.width, _MOST_ROWS), table.scoreboard):
            y += used + 1
        for text, style in () if lobby else self._facts():
            y = whole.prose(y, text, style)
        self._hidden_rows = max(y - body.height, 0)
        self._top = min(self._top, self._hidden_rows)
        for row in range(body.height):
            body.runs(0, row, ((text, style) for style, text in whole.fragments(self._top + row)))
        key_bar(s, self.keys())

    def _scroll(self, by: int) -> None:
        self._top = max(self._top + by, 0)

    def _draw_seats(self, s: Surface) -> int:
        state = self._state
        words = self.words
        heading(s, 0, words("screen_table.seats"), "strong")
        for number, seat in enumerate(state.header.seats):
            tags = tags_of(s, state, number)
            if seat.fingerprint in self._table.new_keys:
                tags.insert(0, (words("screen_table.tag.new-key"), "alarm"))
            row = s.part(0, 1 + number, s.width, 1)
            style = "strong" if number == state.seat else ""
            tag = tags[0] if tags else ("", "")
            marks = keeper_marks(state, number, words)
            draw_sitter(row, state.narrator.labels[number], seat.fingerprint, tag, marks, style)
        return 1 + len(state.header.seats)

    def _facts(self) -> list[StyledText]:
        state = self._state
        header = state.header
        words = self.words
        facts = []
        if state.digits:
            facts.append((words("screen_table.check", digits=spaced(state.digits)), "accent"))
        if state.at_table and any(seat.bot for seat in header.seats):
            facts.append((words("screen_table.bots-are-known"), ""))
        if header.carried:
            facts.append((carried_text(header, words), ""))
            facts.append((counting_text(state, words), "accent"))
        if header.clock:
            facts.append((words("screen_table.clock-is-own"), ""))
        if header.hints:
            facts.append((words("table.terms.hints"), ""))
        if header.date:
            facts.append((words("screen_lobby.dated", date=header.date), "quiet"))
        if state.watchers:
            facts.append((words("screen_table.watching", count=state.watchers), ""))
        return facts

    def _codes(self) -> list[StyledText]:
        status = self._table.status
        codes = []
        if status.code and self._table.offer:
            codes.append((self.words("screen_table.free-seat", code=status.code), "chat"))
            command = f"toprench join {status.code}"
            codes += [(line, "chat") for line in address_commands(command, status.addresses[:2])]
        elif status.addresses and self._state.absent and status.phase != "over":
            codes.append((self.words("screen_table.come-back-with"), ""))
            codes += [(line, "chat") for line in resume_commands(self._table)]
        if status.watch_code:
            codes.append((self.words("screen_lobby.watch-code", code=status.watch_code), "chat"))
        return codes
