"""The page of a match that is being played."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from toprench.cli.client.controller import Controller
from toprench.cli.client.front_end import Topic
from toprench.cli.client.play.draft import Draft
from toprench.cli.client.start.plans import Plan
from toprench.cli.client.table.advice import bench_text, pause_text
from toprench.cli.client.table.finale import Finale, finale_of
from toprench.cli.client.table.table_state import TableState
from toprench.cli.errors import Refusal
from toprench.cli.own_picture import saved_picture
from toprench.cli.screen.board.dealing_view import spaced
from toprench.cli.screen.board.hints import hint_text
from toprench.cli.screen.board.registry import new_board
from toprench.cli.screen.board.seats import with_short_names
from toprench.cli.screen.pages import prompts, readers
from toprench.cli.screen.pages.match_view import (
    FOOT,
    draw_badges,
    draw_lesson,
    draw_match,
    draw_status,
    draw_title,
)
from toprench.cli.screen.pages.play.finale_view import draw_finale
from toprench.cli.screen.pages.review.opening import open_review
from toprench.cli.screen.pages.table import waiting
from toprench.cli.screen.pages.table.chatting import PROMPT_BYTES, open_chat
from toprench.cli.screen.pages.table.table_keys import TableKeys
from toprench.cli.screen.pages.table.table_notices import notice_for, passing_advice
from toprench.cli.screen.ui.page import Key, Page, key_bar
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import Action, StyledText, Surface
from toprench.cli.screen.ui.widgets import Dialog, LinePrompt
from toprench.peer.analysis import can_review
from toprench.protocol.games.view import Choice

# How often a screen with a running time is drawn.
_TICK_SECONDS = 0.5
_WAYS_ON = ("n", "o", "j")


class MatchPage(Page):
    """One match: its board, what is said around it, and the keys that give orders.

    `move_on` leaves this table for another plan.
    """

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
        self._table_keys = TableKeys(shell, table, controller, move_on)
        self.board = new_board(shell, self.state, None if self.state.is_spectator else controller)
        # The page that tells of a wrong entry, once there has been one.
        self.evidence: Page | None = None
        # Whether the sentence on the check digits is up.
        self.explains_digits = False
        # What the peer has said of a seat that is long over its time, while that wait lasts.
        self.overdue = ""
        # Whether the clock has moved for the player since their last key.
        self.has_timed_out = False
        self._flash: StyledText | None = None
        # Whether the last position is shown in place of the finale.
        self._shows_board = False

    # From the peer driver.

    def flash(self, text: str, style: str = "bad") -> None:
        """Say something until the next key or move."""
        self._flash = text, style

    def forget_flash(self) -> None:
        self._flash = None

    def changed(self, *, moved: bool) -> None:
        """A tile that has been sent stays where it was tried until the position has `moved`."""
        if moved:
            self._flash = None
        if moved or not self.board.is_trying_a_move:
            self.follow()

    def follow(self) -> None:
        self.board.follow()

    def sent(self, choice: Choice) -> None:
        self._flash = None
        self.explains_digits = False
        self.board.sent(choice)

    def show_topic(self, topic: Topic) -> None:
        """The board needs no showing."""
        if topic == "help":
            readers.show_help(self.shell, self.board)
        elif topic == "history":
            readers.show_moves(self.shell, self.state)
        elif topic == "picture" and self.state.record:
            self.flash(self.words("screen_play.drawing"), "quiet")
            self.shell.spawn(partial(self._save_picture, self.state.record))
        elif topic == "seats":
            self._table_keys.show_table()
        elif topic == "notebook":
            self.board.open_notebook()
        elif topic == "review" and self.state.record:
            open_review(self.shell, self.state.record)

    async def _save_picture(self, record: Path) -> None:
        text = await saved_picture(self.shell.env, record)
        self.forget_flash()
        self.shell.push(Dialog(self.shell, text))

    def show_hint(self, choice: Choice) -> None:
        draft = self._controller.draft
        assert draft is not None
        self.board.suggest(choice, draft)
        self.flash(hint_text(choice, draft, self.state, self.words), "good")

    def leave(self) -> None:
        """While the peer runs, the page stays until it has said goodbye."""
        if self.state.live:
            self._controller.quit()
        else:
            self.close()

    # Keys.

    def takes_mouse(self) -> bool:
        """A host may have a command or a code on the screen."""
        return not (self._table.status.addresses and (self.state.absent or self._table.offer))

    def press(self, name: str) -> None:
        self._take_input(partial(super().press, name))

    def click(self, action: Action) -> None:
        self._take_input(action)

    def paste(self, text: str) -> None:
        self._take_input(partial(self.board.paste, text))

    def _take_input(self, action: Action) -> None:
        self._flash = None
        self.has_timed_out = False
        self._attempt(action)
        self.board.edited()

    def ways_on(self) -> list[Key]:
        """The keys that offer, or accept, a match to follow this one."""
        keys = [key for key in self.keys() if key.label and key.names in _WAYS_ON]
        return [replace(key, action=partial(self._attempt, key.action)) for key in keys]

    def keys(self) -> list[Key]:
        state = self.state
        controller = self._controller
        keys = []
        if state.held:
            keys.append(Key("enter space", controller.go_on, self._label("next-game")))
        pressing = self._table_keys.pressing()
        keys += pressing
        if self.evidence:
            keys.append(Key("e", partial(self.shell.push, self.evidence), self._label("evidence")))
        offers = state.status.allows("rematch") and state.seat not in state.wishers
        offers = offers and state.live and not state.stopped_by
        rematch = self._label("again" if state.is_solo else "rematch", offers)
        # While guessing, n opens the notebook.
        is_taken = any(key.names == "n" for key in pressing)
        if not (is_taken or (self.board.in_play and controller.aids.has_notebook)):
            keys.insert(0, Key("n", controller.offer_rematch, rematch))
        is_due = state.over or (state.held is not None and controller.is_practice)
        keys += self._finale_keys()
        if (
            is_due
            and not self._table.offer
            and can_review(state.header.game, seated=state.seat is not None)
        ):
            keys.append(Key("r", controller.review, self.words("review.key")))
        return keys + self.board.playing_keys() + self._common_keys()

    def _label(self, name: str, shown: bool = True) -> str:
        """A key without a label works, but is left out of the bar."""
        return self.words(f"screen_play.key.{name}") if shown else ""

    def _common_keys(self) -> list[Key]:
        controller = self._controller
        draft = controller.draft
        status = self.state.status
        hints = status.allows("hint") and draft is not None and not draft.forced
        chats = not controller.is_practice and status.allows("chat")
        resigns = status.allows("resign") and (self.board.in_play or status.owes_resignation)
        return [
            Key("h", controller.hint, self._label("hint", hints)),
            Key(": /", self._command),
            Key("q escape", self._quit, self.words("screen.key.leave")),
            *self._table_keys.others(),
            Key("m", partial(self.show_topic, "history"), self._label("moves")),
            Key("!", controller.resign, self._label("resign", resigns)),
            *self._table_keys.pause(),
            Key(
                "c",
                partial(open_chat, self.shell, controller, self.flash),
                self._label("chat", chats),
            ),
            Key("? f1", partial(self.show_topic, "help"), self._label("help")),
        ]

    def _command(self) -> None:
        """A line that is begun during one choice is no answer to the next."""
        obey = partial(self._attempt, self._obey, self._controller.asked("choice"))
        self.shell.push(
            LinePrompt(self.shell, self.words("screen_play.command"), obey, PROMPT_BYTES)
        )

    def _obey(self, asked: int | None, line: str) -> None:
        self._controller.obey(line, asked)
        if self._controller.leaving and not self.state.live:
            self.close()
        self.follow()

    def _quit(self) -> None:
        if self.state.over or not self.state.live or self._controller.asks_before_leaving:
            self.leave()
        else:
            self.shell.push(Dialog(self.shell, self.words("screen.ask-leave"), self.leave))

    def _attempt(self, order: Callable[..., object], *arguments: object) -> None:
        """Give an order, and say why if the controller refuses it."""
        try:
            order(*arguments)
        except Refusal as refusal:
            self.flash(refusal.message)

    # Drawing.

    def draw(self, s: Surface) -> None:
        state = self.state
        draw_title(s, self.board, *self._turn_and_clock(s))
        notice = notice_for(s, self._table, self.overdue)
        if not self._shows_board and (finale := self._finale):
            draw_finale(s, finale, state, self._table.scoreboard, notice)
        else:
            draw_match(
                draw_lesson(s, "" if notice.lines else self._band()),
                self.board,
                notice.lines,
                border=notice.border,
                digits=self._digits if self.explains_digits else None,
            )
        self._draw_foot(s)
        if state.working:
            self.shell.redraw_soon()
        elif self._timer(s)[0] or self._table.starts_in() is not None:
            self.shell.redraw_soon(_TICK_SECONDS)

    def draw_while_covered(self, s: Surface) -> None:
        """The turn and the clock stay in the title of every page, with any warning beneath."""
        is_timed = bool(self._timer(s)[0])
        if is_timed:
            self.shell.redraw_soon(_TICK_SECONDS)
        if is_timed or (self.board.in_play and not self.state.is_solo):
            draw_badges(s, *self._turn_and_clock(s))
        if warning := waiting.clock_warning(s, self.state):
            s.part(0, 1, s.width, 1, "alarm").put(1, 0, warning)
        elif self.has_timed_out and self not in self.shell.pages_in_sight:
            s.part(0, 1, s.width, 1, "ground").put(1, 0, self._advice(s), "accent")

    def _turn_and_clock(self, s: Surface) -> tuple[StyledText, StyledText]:
        asked = self._draft is not None
        return prompts.badge(s, self.state, asked=asked), self._timer(s)

    def _timer(self, s: Surface) -> StyledText:
        return waiting.timer(s, self.state, alone=self._controller.is_practice)

    @property
    def _digits(self) -> str | None:
        """Against one's own bots there is nobody to compare them with."""
        return None if self._controller.is_practice else self.state.digits

    def _band(self) -> str:
        """What stands under the title: the most pressing of several things."""
        state = self.state
        words = self.words
        if paused := pause_text(state, words):
            return paused if state.is_spectator else f"{paused} {words('screen_table.to-unpause')}"
        if lesson := self._lesson:
            return lesson
        if benched := bench_text(state, words):
            return benched
        if self._digits and self.explains_digits and not state.over:
            return words("screen_table.check", digits=spaced(self._digits))
        return ""

    @property
    def _lesson(self) -> str:
        return "" if self.state.is_spectator else self._controller.aids.tutor.lesson

    @property
    def _draft(self) -> Draft | None:
        return None if self.state.is_spectator else self._controller.draft

    @property
    def _finale(self) -> Finale | None:
        """A match that the rest can play on from has not had its last word."""
        state = self.state
        may_go_on = state.status.advice in ("play-on", "wait-for-offer", "host-continuation")
        return None if may_go_on or state.has_offer_to_play_on else finale_of(state, self.words)

    def _finale_keys(self) -> list[Key]:
        if self._finale is None:
            return []
        label = self._label("places" if self._shows_board else "board")
        return [Key("space", self._toggle_board, label)]

    def _toggle_board(self) -> None:
        self._shows_board = not self._shows_board

    def _draw_foot(self, s: Surface) -> None:
        controller = self._controller
        asked = self.board.prompt(s) if self._draft else ""
        text, style = self._flash or prompts.prompt(
            s, self.state, asked, self._table_keys.question(s)
        )
        lines = s.wrap(text, s.width - 2)[:2]
        for y, line in enumerate(lines, s.height - FOOT):
            s.put(1, y, line, style)
        # The status line gives way to the clock's warning, and to a second row of the prompt.
        if self.shell.pages[-1] is self and (warning := waiting.clock_warning(s, self.state)):
            s.part(0, s.height - 2, s.width, 1, "alarm").put(1, 0, warning)
        elif len(lines) == 1 and (advice := self._advice(s)):
            s.put(1, s.height - 2, advice, "accent")
        elif len(lines) == 1:
            draw_status(s, self.state, self._notes())
        pauses = any(key.label for key in self._table_keys.pause())
        key_bar(s, self.keys(), kept=(1 if controller.is_practice else 2) + pauses)

    def _advice(self, s: Surface) -> str:
        if self.has_timed_out:
            return self.words("screen_table.timed-out")
        advice = "" if self.overdue else passing_advice(self._table, self.words)
        return with_short_names(s, self.state, advice)

    def _notes(self) -> list[str]:
        notes = [self.words("screen_play.auto")] if self._controller.auto else []
        if self._digits:
            notes.append(self.words("screen_table.check-short", digits=spaced(self._digits)))
        return notes
