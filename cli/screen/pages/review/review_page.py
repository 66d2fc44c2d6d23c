"""The review of a Toprench match: each game's summary, and each player's guesses."""

from collections.abc import Sequence
from functools import partial

from toprench.cli.screen.board.toprench.pieces import Pieces
from toprench.cli.screen.board.toprench.review_view import (
    GRADE_STYLES,
    SEAT_STYLES,
    bar_sample,
    draw_chart,
)
from toprench.cli.screen.pages.review.reviewer import Reviewer
from toprench.cli.screen.ui.page import Key, Page, heading
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import Surface
from toprench.cli.screen.ui.widgets import Cursor
from toprench.cli.text import review as text
from toprench.cli.text.figures import write_share
from toprench.cli.text.narration import Narrator
from toprench.peer.analysis import Performance, ReviewedGuess, performances
from toprench.protocol.games.toprench import PLACES

_NAME_WIDTH = 14
# Beneath the table: a heading, the bot's guess, and two rows of sentences.
_DETAIL_ROWS = 4


class ReviewPage(Page):
    """It begins at the summary of the game with this `number`."""

    def __init__(self, shell: Shell, reviewer: Reviewer, number: int) -> None:
        super().__init__(shell)
        referee = reviewer.study.replay.verdict.referee
        assert referee is not None
        self._reviewer = reviewer
        self._names = Narrator(self.words, referee.header).names
        self._number = number
        # The summary, and then each seat.
        self._tabs = Cursor(1 + len(self._names))
        self._guess = Cursor(0)

    def _show(self, number: int, tab: int) -> None:
        self._number = number % self._reviewer.study.games
        self._tabs.go(tab % self._tabs.count)
        game = self._reviewer.study.guessing(self._number)
        assert game is not None
        self._guess = Cursor(len(game.guesses[self._tabs.at - 1]))

    def keys(self) -> list[Key]:
        words = self.words
        number = self._number
        tab = self._tabs.at
        forward = partial(self._show, number, tab + 1)
        keys = [
            Key("right tab enter", forward, words("review.key.tab"), "←→"),
            Key("left s-tab", partial(self._show, number, tab - 1)),
        ]
        if tab:
            keys += self._guess.keys(words("review.key.guess"))
        if self._reviewer.study.games > 1:
            keys.append(Key("G", partial(self._show, number - 1, tab)))
            keys.append(Key("g", partial(self._show, number + 1, tab), words("review.key.game")))
        return [*keys, self.back_key()]

    def draw(self, s: Surface) -> None:
        study = self._reviewer.study
        self.frame(s, text.review_title("toprench", self._number, study.games, s.words))
        width = min(s.width - 2, 100)
        body = s.part((s.width - width) // 2, 1, width, s.height - 2)
        names = [s.fit(name, _NAME_WIDTH) for name in self._names]
        self._draw_tabs(body, names)
        share = self._reviewer.work_on(self._number)
        if share < 1:
            body.right(0, f"{s.words('review.progress')} {write_share(share)}", "quiet")
        seats = performances(self._reviewer.guesses.get(self._number, []))
        rest = body.part(0, 2, width, body.height)
        if self._tabs.at:
            self._draw_guesses(rest, seats[self._tabs.at - 1])
        else:
            self._draw_summary(rest, seats, names, is_whole=share == 1)

    def _draw_tabs(self, s: Surface, names: Sequence[str]) -> None:
        x = 0
        for tab, title in enumerate([s.words("review.tab.summary"), *names]):
            style = "chosen" if tab == self._tabs.at else "quiet"
            x = s.put(x, 0, f" {title} ", style, partial(self._show, self._number, tab)) + 1

    def _draw_summary(
        self, s: Surface, seats: Sequence[Performance], names: Sequence[str], *, is_whole: bool
    ) -> None:
        x = s.put(0, 0, s.words("review.chart"), "strong")
        for seat, name in enumerate(names):
            x = s.put(x + 2, 0, f"{bar_sample(s, seat)} {name}", SEAT_STYLES[seat])
        y = 2 + draw_chart(s.part(0, 1, s.width, s.height), seats)
        game = self._reviewer.study.guessing(self._number)
        if game and is_whole:
            stood_in = text.stand_in_lines(self._reviewer.study, self._number, names, s.words)
            for sentence in (*stood_in, *text.summary_lines(game, seats, names, s.words)):
                for line in s.wrap(sentence, s.width, "  "):
                    s.put(0, y, line, "quiet" if sentence.startswith(" ") else "")
                    y += 1

    def _draw_guesses(self, s: Surface, seat: Performance) -> None:
        words = s.words
        pieces = Pieces(s)
        figures_at = pieces.left_of(PLACES)
        for place in range(PLACES):
            s.put(pieces.left_of(place), 0, f"{place + 1:^3}", "quiet")
        s.put(figures_at, 0, text.figures_heading(words), "quiet")
        stand_ins = text.stand_ins(self._reviewer.study, self._number)
        rows = min(s.height - 1 - _DETAIL_ROWS, self._guess.count)
        for y, at in enumerate(self._guess.window(rows), 1):
            if at >= len(seat.guesses):
                break
            guess = seat.guesses[at]
            here = at == self._guess.at
            s.put(0, y, f"{at + 1:3}", "chosen" if here else "quiet")
            pieces.draw_row(s, y, guess.guessed.guess, "plain" if here else "muted")
            x = s.put(figures_at, y, text.guess_figures(guess, words), "strong" if here else "")
            stand_in = stand_ins.get((self._tabs.at - 1, at))
            style = "chat" if stand_in else GRADE_STYLES[guess.grade]
            s.put(x + 1, y, text.grade_text(guess, stand_in, words), style)
            s.part(0, y, s.width, 1).clickable(partial(self._guess.go, at))
        if self._guess.at in range(len(seat.guesses)):
            self._draw_detail(s.part(0, rows + 1, s.width, s.height), seat.guesses[self._guess.at])

    def _draw_detail(self, s: Surface, guess: ReviewedGuess) -> None:
        pieces = Pieces(s)
        heading(s, 0, s.words("review.bots-guess"))
        pieces.draw_row(s, 1, guess.best.places)
        s.put(pieces.left_of(PLACES), 1, text.bot_figures(guess, s.words), "strong")
        y = s.prose(2, text.guess_text(guess, s.words))
        legend = s.wrap(s.words("review.legend"), s.width)
        if y + len(legend) <= s.height:
            s.prose(s.height - len(legend), "\n".join(legend), "quiet")
