"""A record's review as HTML. static/start/review.css lays it out."""

from collections.abc import Callable, Iterator, Sequence
from math import log10

from toprench.cli.export.appearance import Appearance
from toprench.cli.export.toprench_picture import PieceBoard
from toprench.cli.export.web.figures import Figures
from toprench.cli.export.web.markup import Element, html_of, text_element
from toprench.cli.locale import Words
from toprench.cli.text import review as text
from toprench.cli.text.advice import reasons_for
from toprench.cli.text.narration import Narrator
from toprench.cli.text.notation import write_move
from toprench.peer.analysis import (
    ALL_ORDERS,
    Performance,
    Played,
    ReviewedGuess,
    Study,
    better_move,
    can_judge,
    can_review,
    performances,
    review_guesses,
)
from toprench.protocol.games.tonomi import Move, TileGame
from toprench.protocol.games.toprench import Toprench

_CHART_WIDTH, _CHART_HEIGHT = 340, 170
# Where the chart's plot lies: its left, right, top and bottom.
_LEFT, _RIGHT, _TOP, _BOTTOM = 34, 330, 10, 148
_ORDER_MARKS = {1: "1", 100: "100", 10_000: "10k", 1_000_000: "1M"}
_MOST_GUESS_MARKS = 10


def review_html(
    study: Study,
    look: Appearance,
    words: Words,
    progress: Callable[[float, float], None] = lambda done, total: None,
) -> str:
    """It may take many seconds, so call it in a thread. Its headings begin at h2."""
    referee = study.replay.verdict.referee
    if study.in_play:
        parts = [text_element("p", words("review.in-play"))]
    elif referee is None or not study.games:
        parts = [text_element("p", words("review.no-game"))]
    elif not can_review(game := referee.header.game, seated=study.seat is not None):
        why = "review.no-hand" if can_judge(game.name) else "review.no-opinion"
        parts = [text_element("p", words(why))]
    else:
        review = _Review(study, Narrator(words, referee.header).names, look, words, progress)
        parts = list(review.of_guesses() if game is Toprench else review.of_moves())
    return str(html_of([_box("div", "review", parts)]))


def _box(tag: str, kind: str | None, children: Sequence[Element]) -> Element:
    return Element(tag, {"class": kind}, children=children)


class _Review:
    def __init__(
        self,
        study: Study,
        names: Sequence[str],
        look: Appearance,
        words: Words,
        progress: Callable[[float, float], None],
    ) -> None:
        self._study = study
        self._names = names
        self._figures = Figures(look, words)
        self._words = words
        self._progress = progress

    def of_guesses(self) -> Iterator[Element]:
        study = self._study
        games = {n: game for n in range(study.games) if (game := study.guessing(n))}
        total = sum(len(guesses) for game in games.values() for guesses in game.guesses)
        done = 0
        for number, game in games.items():
            reviewed = []
            for guess in review_guesses(game):
                reviewed.append(guess)
                done += 1
                self._progress(done, total)
            yield self._game(number, game, performances(reviewed))

    def _game(self, number: int, game: Toprench, seats: Sequence[Performance]) -> Element:
        words = self._words
        title = text.review_title(game.name, number, self._study.games, words)
        lines = text.summary_lines(game, seats, self._names, words)
        summary = [_box("div", "stack tight", [text_element("p", each.strip()) for each in lines])]
        if any(seat.guesses for seat in seats):
            summary.append(self._chart(seats))
        columns = [
            self._guesses(name, seat)
            for name, seat in zip(self._names, seats, strict=True)
            if seat.guesses
        ]
        heading = text_element("h2", title, None if self._study.games > 1 else "unseen")
        parts = [_box("div", "halves card", summary), _box("div", "halves", columns)]
        return _box("section", "stack", [heading, *parts])

    def _guesses(self, name: str, seat: Performance) -> Element:
        heading = text_element("h3", self._words("play.board.guesses", name=name))
        items = [self._guess(*numbered) for numbered in enumerate(seat.guesses, 1)]
        return _box("div", None, [heading, _box("ol", None, items)])

    def _guess(self, number: int, guess: ReviewedGuess) -> Element:
        words = self._words
        grade = text_element("span", words(f"review.grade.{guess.grade}"), f"badge {guess.grade}")
        told = text_element("span", text.guess_text(guess, words))
        parts = [self._figures.board(PieceBoard.of(number, guess.guessed))]
        parts.append(_box("p", "note", [grade, told]))
        if guess.best.places != guess.guessed.guess:
            best = self._figures.board(PieceBoard("", guess.best.places))
            summary = text_element("summary", words("review.bots-guess"))
            parts.append(_box("details", None, [summary, best]))
        return _box("li", None, parts)

    def _chart(self, seats: Sequence[Performance]) -> Element:
        """The orders that each seat has left after each guess, on a scale of powers of ten."""
        most = max(len(seat.guesses) for seat in seats)

        def x_of(guesses: int) -> float:
            return round(_LEFT + (_RIGHT - _LEFT) * guesses / most, 1)

        def y_of(orders: int) -> float:
            return round(_BOTTOM - (_BOTTOM - _TOP) * log10(orders) / log10(ALL_ORDERS), 1)

        shapes = []
        for orders, label in _ORDER_MARKS.items():
            y = y_of(orders)
            shapes.append(Element("path", {"class": "rule", "d": f"M{_LEFT} {y}H{_RIGHT}"}))
            shapes.append(Element("text", {"x": _LEFT - 5, "y": y + 4, "class": "side"}, label))
        for number in range(0, most + 1, -(-most // _MOST_GUESS_MARKS)):
            shapes.append(Element("text", {"x": x_of(number), "y": _BOTTOM + 16}, str(number)))
        for at, seat in enumerate(seats):
            left = (ALL_ORDERS, *(guess.after for guess in seat.guesses))
            points = " ".join(f"{x_of(n)},{y_of(orders)}" for n, orders in enumerate(left))
            shapes.append(Element("polyline", {"class": f"seat-{at}", "points": points}))
        title = self._words("review.chart")
        frame = {"viewBox": f"0 0 {_CHART_WIDTH} {_CHART_HEIGHT}", "aria-hidden": "true"}
        keys = [text_element("span", name, f"key seat-{at}") for at, name in enumerate(self._names)]
        caption = _box("figcaption", "note", [text_element("strong", title), *keys])
        return _box("figure", "chart", [Element("svg", frame, children=shapes), caption])

    def of_moves(self) -> Iterator[Element]:
        moves = self._study.played
        marked = []
        for done, played in enumerate(moves):
            self._progress(done, len(moves))
            if best := better_move(played):
                marked.append(self._move(played, best))
        key = "review.marked" if marked else "start.review.no-marks"
        yield text_element("p", self._words(key, moves=len(moves), count=len(marked)), "callout")
        yield _box("div", "halves", marked)

    def _move(self, played: Played, best: Move) -> Element:
        words, view = self._words, played.view
        step = played.moment_in(self._study.replay.moments) + 1
        title = words("review.questioned-at", number=view.number + 1, step=step).rstrip(":")
        assert isinstance(view.game, TileGame)
        pictures = [
            _box("figure", None, [picture, text_element("figcaption", words(key), "note")])
            for key, move in (("start.review.played", played.move), ("start.review.best", best))
            if (picture := self._picture(view.game, move, played.move, best))
        ]
        sentences = reasons_for(view, best, self._names, words)
        # Where both moves put tiles down, the pictures say it better than any notation.
        if not (played.move.put and best.put):
            written = {"move": write_move(played.move, words), "best": write_move(best, words)}
            name = self._names[view.seat or 0]
            sentences.insert(0, words("review.questioned", name=name, **written))
        parts = [text_element("h2", title), text_element("p", " ".join(sentences))]
        return _box("section", "card stack tight", [*parts, _box("div", "compared", pictures)])

    def _picture(self, game: TileGame, move: Move, *framed: Move) -> Element | None:
        """The table after a move, with room for the `framed` ones; or else the move's tiles."""
        if not move.put:
            return self._figures.loose(move.tile) if move.tile else None
        if not game.table.placed or move.target is not None:
            return self._figures.tiles(move.put)
        cells = {*game.table.placed, *(put.cell for each in framed for put in each.put)}
        table = self._figures.table(cells, game.table.side)
        return table.showing([*game.table.placed.values(), *move.put], [p.cell for p in move.put])
