"""What a match page shows: the title, the board with any box over it, and the lines beneath."""

from collections.abc import Callable
from functools import partial

from toprench.cli.client.controller import Controller
from toprench.cli.client.start.plans import Plan
from toprench.cli.client.table.table_state import TableState
from toprench.cli.errors import Refusal
from toprench.cli.screen.board.arranger import Arranger
from toprench.cli.screen.board.dealing_view import spaced
from toprench.cli.screen.board.picker import Picker
from toprench.cli.screen.board.recent_draw import RecentDraw
from toprench.cli.screen.board.scoreboard_view import draw_evening
from toprench.cli.screen.board.talk_view import draw_talk
from toprench.cli.screen.pages import prompts
from toprench.cli.screen.pages.match_view import (
    FOOT,
    draw_lesson,
    draw_match,
    draw_status,
    draw_title,
)
from toprench.cli.screen.pages.table import waiting
from toprench.cli.screen.pages.table.table_keys import TableKeys
from toprench.cli.screen.pages.table.table_notices import notice_for
from toprench.cli.screen.ui.page import Page, key_bar
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import StyledText, Surface
from toprench.protocol.games.toprench import Toprench

# How often a screen with a running time is drawn.
_TICK_SECONDS = 0.5


class MatchFace(Page):
    """The half of a match page that draws. `MatchPage` adds the keys, and follows the match."""

    def __init__(
        self,
        shell: Shell,
        table: TableState,
        controller: Controller,
        move_on: Callable[[Plan], object],
    ) -> None:
        super().__init__(shell)
        assert table.match is not None
        self.state = table.match
        self._table = table
        self._controller = controller
        self._company = TableKeys(shell, table, controller, move_on)
        self.arranger = self._new_arranger()
        self.picker = Picker()
        self.glimpse = RecentDraw()
        # Whether the sentence on the check digits is up.
        self.explains_digits = False
        # What the peer has said of a seat that is long over its time, while that wait lasts.
        self.overdue = ""
        # Whether the clock has moved for the player since their last key.
        self.has_timed_out = False
        self._flash: StyledText | None = None

    def flash(self, text: str, style: str = "bad") -> None:
        """Say something until the next key or move."""
        self._flash = text, style

    def forget_flash(self) -> None:
        self._flash = None

    def _new_arranger(self) -> Arranger:
        return Arranger(self._controller.aids, partial(self._attempt, self._controller.mark))

    def _attempt(self, order: Callable[..., object], *arguments: object) -> None:
        """Give an order, and say why if the controller refuses it."""
        try:
            order(*arguments)
        except Refusal as refusal:
            self.flash(refusal.message)

    # Drawing.

    def draw(self, s: Surface) -> None:
        state = self.state
        controller = self._controller
        badge = prompts.badge(s, state, asked=controller.draft is not None)
        timer = waiting.timer(s, state, alone=controller.is_practice)
        draw_title(s, state, badge, timer)
        notice = notice_for(s, self._table, controller, self.overdue)
        draw_match(
            draw_lesson(s, "" if notice.lines else self._lesson()),
            self.shell,
            state,
            self.arranger,
            self.picker,
            partial(self._attempt, controller.pick),
            notice.lines,
            self.glimpse.tiles(state),
            self._draw_evening if self._shows_evening else None,
            border=notice.border,
            digits=self._digits if self.explains_digits else None,
        )
        self._draw_foot(s)
        if state.working:
            self.shell.redraw_soon()
        elif timer[0] or self._table.starts_in() is not None:
            self.shell.redraw_soon(_TICK_SECONDS)

    @property
    def _digits(self) -> str | None:
        """Against one's own bots there is nobody to compare them with."""
        return None if self._controller.is_practice else self.state.digits

    def _lesson(self) -> str:
        if self._digits and self.explains_digits and not self.state.over:
            return self.words("screen_table.check", digits=spaced(self._digits))
        return self._controller.aids.tutor.lesson

    @property
    def _shows_evening(self) -> bool:
        return self.state.over and self._table.scoreboard.matches > 0 and not self.state.is_solo

    def _draw_evening(self, s: Surface) -> None:
        used = draw_evening(s, self._table.scoreboard)
        draw_talk(s.part(0, used, s.width, s.height), self.state)

    def _draw_foot(self, s: Surface) -> None:
        controller = self._controller
        maker: Arranger | Picker | None = None
        if controller.draft:
            maker = self.arranger if isinstance(self.state.view.game, Toprench) else self.picker
        text, style = self._flash or prompts.prompt(s, self.state, maker, self._company.question(s))
        lines = s.wrap(text, s.width - 2)[:2]
        for y, line in enumerate(lines, s.height - FOOT):
            s.put(1, y, line, style)
        # The status line gives way to the clock's warning, and to a second row of the prompt.
        if warning := waiting.clock_warning(s, self.state):
            s.part(0, s.height - 2, s.width, 1, "alarm").put(1, 0, warning)
        elif len(lines) == 1 and (advice := self._advice(s)):
            s.put(1, s.height - 2, advice, "accent")
        elif len(lines) == 1:
            draw_status(s, self.state, self._notes())
        key_bar(s, self.keys(), kept=1 if controller.is_practice else 2)

    def _advice(self, s: Surface) -> str:
        if self.has_timed_out:
            return self.words("screen_table.timed-out")
        if self._table.offer or self.overdue or self._controller.is_practice:
            return ""
        return waiting.long_wait_advice(s, self.state, may_play_on=self._controller.may_play_on)

    def _notes(self) -> list[str]:
        notes = [self.words("screen_play.auto")] if self._controller.auto else []
        if self._digits:
            notes.append(self.words("screen_table.check-short", digits=spaced(self._digits)))
        return notes
