"""A record, stepped through forward and back, with what the review makes of each move."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from toprench.cli.client.play.match_state import MatchState
from toprench.cli.play_options import bot_delay
from toprench.cli.screen.board.hints import second_opinion
from toprench.cli.screen.board.registry import new_board
from toprench.cli.screen.board.toprench.review_view import draw_guess_panel
from toprench.cli.screen.pages import readers
from toprench.cli.screen.pages.match_view import FOOT, draw_lesson, draw_match, draw_title
from toprench.cli.screen.pages.prompts import result_text
from toprench.cli.screen.pages.review.marked_moves import MarkedMove, MarkedMoves
from toprench.cli.screen.pages.review.review_page import ReviewPage
from toprench.cli.screen.pages.review.reviewer import Reviewer
from toprench.cli.screen.ui.page import Key, Page, key_bar
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import Surface
from toprench.cli.screen.ui.widgets import Dialog
from toprench.cli.text.verdicts import verdict_lines, verdict_title
from toprench.peer.analysis import Study, can_review
from toprench.protocol.errors import Outcome
from toprench.protocol.games.events import Event
from toprench.protocol.games.toprench import Toprench
from toprench.protocol.match.replay import with_endings

_QUICKEST_SECONDS = 0.1
# A count of entries that no record reaches.
_NEVER = 2**63


class ReplayPage(Page):
    """The page of a replay, which must have a referee and at least one moment."""

    def __init__(self, shell: Shell, study: Study, *, from_first_mark: bool = False) -> None:
        super().__init__(shell)
        replay = study.replay
        assert replay.verdict.referee is not None
        self._verdict = replay.verdict
        self._header = replay.verdict.referee.header
        self._moments = with_endings(replay.moments)
        if replay.verdict.outcome is not Outcome.VALID:
            # One more step, in which nothing happens, says why there are no more.
            self._moments.append(replace(self._moments[-1], events=[], entries=_NEVER))
        self._at = -1
        self._seat = study.seat
        self._state = MatchState(self._header, self._seat, self.words)
        self._board = new_board(shell, self._state)
        self._reviewer = Reviewer(shell, study, self._follow_review)
        self._marks = MarkedMoves(self._reviewer, self._moments)
        self._marked: MarkedMove | None = None
        seated = study.seat is not None
        self._has_review = can_review(self._header.game, seated=seated) and not study.in_play
        # A review grades each guess where there are guesses, and otherwise marks some moves.
        self._grades_guesses = self._header.game is Toprench
        self._playing = False
        # Counts the timers that have been set. Only the latest may take a step.
        self._timers = 0
        self._go(0)
        self._seeks_mark = from_first_mark

    @property
    def _at_end(self) -> bool:
        return self._at == len(self._moments) - 1

    def _go(self, to: int) -> None:
        to = min(max(to, 0), len(self._moments) - 1)
        if to < self._at:
            self._at = -1
            self._state = MatchState(self._header, self._seat, self.words)
        for moment in self._moments[self._at + 1 : to + 1]:
            self._state.change(moment.events, moment.view)
        self._at = to
        self._seeks_mark = False
        self._set_board()

    def _set_board(self) -> None:
        """At a marked move, the strong bot's is tried on the board."""
        self._marked = self._marks.by_moment().get(self._at)
        self._board.show_moment(self._state)
        if self._marked:
            draft = self._board.state.board.draft(self._marked.played.view)
            self._board.suggest(self._marked.best, draft)

    def _follow_review(self) -> None:
        marks = self._marks.by_moment()
        if marks and self._seeks_mark:
            self._go(min(marks))
        elif self._seeks_mark and self._reviewer.is_done(None):
            self._go(len(self._moments))
        elif marks.get(self._at) != self._marked:
            self._set_board()

    def _step_to_mark(self, way: int) -> None:
        self._step(self._marks.nearest(self._at, way) - self._at)

    def _show_review(self) -> None:
        if self._reviewer.study.in_play:
            self.shell.push(Dialog(self.shell, self.words("review.in-play")))
        elif self._state.view.game:
            self.shell.push(ReviewPage(self.shell, self._reviewer, self._state.view.number))

    def _step(self, by: int) -> None:
        self._playing = False
        self._go(self._at + by)

    def _toggle_play(self) -> None:
        self._playing = not self._playing
        if self._playing:
            self._play_from(0 if self._at_end else self._at + 1)

    def _play_from(self, moment: int) -> None:
        self._go(moment)
        self._playing = not self._at_end
        self._timers += 1
        seconds = max(bot_delay(self.shell.env), _QUICKEST_SECONDS)
        self.shell.call_later(seconds, partial(self._time_is_up, self._timers))

    def _time_is_up(self, timer: int) -> None:
        if not self._playing or timer != self._timers:
            return
        # It stops when it is closed, or covered by a page to read.
        self._playing = self in self.shell.pages_in_sight
        if self._playing:
            self._play_from(self._at + 1)

    def _show_verdict(self) -> None:
        lines = [
            verdict_title(self._verdict, self.words),
            "",
            *verdict_lines(self._verdict, self.words),
        ]
        self.shell.push(Dialog(self.shell, "\n".join(lines), grave=bool(self._verdict.reason)))

    def keys(self) -> list[Key]:
        words = self.words
        count = len(self._moments)

        def label(name: str) -> str:
            return words(f"screen_play.key.{name}")

        if self._grades_guesses:
            review = [Key("r", self._show_review, words("review.key") if self._has_review else "")]
        else:
            marks = words("review.key.mark") if self._reviewer.better else ""
            review = [
                Key("n", partial(self._step_to_mark, 1), marks),
                Key("p", partial(self._step_to_mark, -1)),
            ]
        steps = {"left backspace": -1, "up": -10, "down": 10, "home": -count}
        return [
            Key("right enter", partial(self._step, 1), label("step"), "←→"),
            *(Key(names, partial(self._step, by)) for names, by in steps.items()),
            *review,
            Key("space", self._toggle_play, label("pause" if self._playing else "play")),
            Key("end", partial(self._step, count), label("last")),
            *self._board.viewing_keys(),
            Key("v", self._show_verdict, label("verdict")),
            Key("m", partial(readers.show_moves, self.shell, self._state), label("moves")),
            Key("q escape", self.close, words("screen.key.leave")),
            Key("? f1", partial(readers.show_help, self.shell, self._board), label("help")),
        ]

    def draw(self, s: Surface) -> None:
        words = self.words
        count = len(self._moments)
        state = self._state
        draw_title(
            s, self._board, (words("screen_play.replay", step=self._at + 1, count=count), "chosen")
        )
        events = self._moments[self._at].events
        notice = []
        told = self._told(s, events)
        if not events:
            told = words("screen_play.record-stops")
            notice = [(" ".join(verdict_lines(self._verdict, words)), "strong")]
        opinion = second_opinion(*self._marked, state.names, words) if self._marked else ""
        draw_match(draw_lesson(s, opinion), self._board, notice, self._guess_panel())
        s.put(1, s.height - FOOT, s.fit(result_text(s, state) or told, s.width - 2), "strong")
        self._draw_progress(s)
        key_bar(s, self.keys(), kept=2)

    def _told(self, s: Surface, events: Sequence[Event]) -> str:
        """What happens in this step: in short, if the whole sentences do not fit."""
        lines = self._state.narrator.lines(events)
        if lines and s.measure(" · ".join(lines)) > s.width - 2:
            latest = self._state.moves.lines[-len(lines) :]
            lines = [line.short for line in latest if line.short] or lines
        return " · ".join(lines)

    def _guess_panel(self) -> Callable[[Surface], None] | None:
        """What draws the review of the latest Toprench guess, once that has been worked out."""
        view = self._state.view
        if not (self._grades_guesses and self._has_review and view.game):
            return None
        self._reviewer.work_on(view.number)
        assert isinstance(view.game, Toprench)
        made = sum(map(len, view.game.guesses))
        reviewed = self._reviewer.guesses.get(view.number, [])
        if not 0 < made <= len(reviewed):
            return None
        return partial(draw_guess_panel, reviewed=reviewed[:made], names=self._state.names)

    def _draw_progress(self, s: Surface) -> None:
        """The verdict, and a track on which a click goes to that moment."""
        if self._verdict.outcome is Outcome.VALID:
            style = "good"
        else:
            style = "bad" if self._verdict.reason else "accent"
        y = s.height - 2
        width = s.right(y, verdict_title(self._verdict, self.words) + " ", style) - 3
        if self._has_review and not self._grades_guesses:
            status = self._marks.status(self.words)
            width = s.part(0, y, width + 1, 1).right(0, f"◆ {status}", "chat") - 3
        last = len(self._moments) - 1
        head = self._at * (width - 1) // max(last, 1)
        for x in range(width):
            go = partial(self._go, round(x * last / (width - 1)))
            s.put(x + 1, y, "●" if x == head else "─", "accent" if x <= head else "faint", go)
        for mark in self._marks.by_moment():
            x = mark * (width - 1) // max(last, 1)
            s.put(x + 1, y, "◆", "accent" if mark == self._at else "chat", partial(self._go, mark))
