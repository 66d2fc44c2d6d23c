"""The position at each step, as elements of the page."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from html import escape

from toprench.cli.export.record_picture import Appearance, marked_names, score_lines
from toprench.cli.export.tile_picture import seat_rows
from toprench.cli.export.toprench_picture import guess_boards, objectives_of, secret_board
from toprench.cli.export.web.figures import Figures, TableFigure
from toprench.cli.export.web.steps import PageStep
from toprench.cli.export.web.timeline import Element
from toprench.cli.locale import Words
from toprench.cli.position import position_of
from toprench.cli.text.narration import Narrator
from toprench.protocol.games.events import Placed
from toprench.protocol.games.tiles import Cell, Tile
from toprench.protocol.games.tonomi import TileGame
from toprench.protocol.games.toprench import Toprench
from toprench.protocol.wire.header import Header


def _text(tag: str, text: str, kind: str = "") -> Element:
    return Element(tag, f'class="{kind}"' if kind else "", escape(text))


class Positions:
    """Draws the steps of one match. It is given them all at first, to frame each game's table."""

    def __init__(
        self, header: Header, steps: Sequence[PageStep], look: Appearance, words: Words
    ) -> None:
        self.figures = Figures(look, words)
        self._header = header
        self._words = words
        self._names = Narrator(words, header).names
        self._headings = marked_names(header, words)
        cells: defaultdict[tuple[int, int | None], set[Cell]] = defaultdict(set)
        for step in steps:
            game = step.view.game
            if isinstance(game, TileGame) and game.table.placed:
                cells[step.view.number, game.table.side].update(game.table.placed)
        self._tables = {
            number: TableFigure(taken, side, look, words) for (number, side), taken in cells.items()
        }

    def at(self, step: PageStep) -> list[Element]:
        view = step.view
        parts = [_text("p", line, "score") for line in score_lines(self._header, view, self._words)]
        if isinstance(view.game, Toprench):
            parts += self._toprench(view.game, step)
        elif isinstance(view.game, TileGame):
            parts += self._tonomi(view.game, step)
        # An element for each game keeps the lists within it short.
        position = Element("div", f'data-game="{view.number + 1}"', children=parts)
        if not step.fault:
            return [position]
        explanation = [_text("p", line) for line in step.lines]
        return [Element("div", 'class="fault"', children=explanation), position]

    def _seats(self, step: PageStep, contents: Sequence[list[Element]], kind: str) -> Element:
        movers = {getattr(event, "seat", None) for event in step.events}
        cards = []
        for seat, (name, content) in enumerate(zip(self._headings, contents, strict=True)):
            heading = _text("h3", name, "moved" if movers - {None} == {seat} else "")
            cards.append(Element("section", f'data-seat="{seat}"', children=[heading, *content]))
        return Element("div", f'class="seats {kind}"', children=cards)

    def _row(self, kind: str, label: str, figures: Sequence[Element]) -> list[Element]:
        if not figures:
            return []
        return [Element("div", f'class="row {kind}"', children=[_text("p", label), *figures])]

    def _loose(self, kind: str, tiles: Sequence[Tile | None]) -> list[Element]:
        label = self._words(f"page.row.{kind}", count=len(tiles))
        return self._row(kind, label, [self.figures.loose(tile) for tile in tiles])

    def _tonomi(self, game: TileGame, step: PageStep) -> Iterator[Element]:
        position = position_of(game)
        if table := self._tables.get(step.view.number):
            placed = (event for event in step.events if isinstance(event, Placed))
            fresh = [event.cell for event in placed if event.limbo is None]
            yield table.showing(list(game.table.placed.values()), fresh)
        yield from self._loose("face-up", [game.face_up] if game.face_up else [])
        yield from self._loose("pile", position.pile.tiles if position.pile else [])
        contents = [list(self._before_seat(game, seat)) for seat in range(game.seats)]
        if any(contents):
            yield self._seats(step, contents, "tonomi")
        yield from self._loose("aside", game.aside)
        yield _text("p", self._words("paper.export.bag", count=game.bag_left), "bag")

    def _before_seat(self, game: TileGame, seat: int) -> Iterator[Element]:
        if limbos := position_of(game).limbos:
            tables = limbos.owned_by(seat)
            figures = [self.figures.tiles(tuple(table.placed.values())) for table in tables]
            yield from self._row(
                "limbos", self._words("page.row.limbos", count=len(tables)), figures
            )
        for kind, tiles in seat_rows(game, seat).items():
            yield from self._loose(kind, tiles)

    def _toprench(self, game: Toprench, step: PageStep) -> Iterator[Element]:
        words = self._words
        contents = []
        for seat in range(game.seats):
            target = game.after(seat)
            secret = secret_board(game, target)
            title = "paper.export.unrevealed" if secret.hidden else "paper.export.secret"
            label = words(title, name=self._names[target])
            guesses = list(map(self.figures.board, guess_boards(game, seat)))
            content = [
                *self._row("secret", label, [self.figures.board(secret)]),
                *self._row("guesses", words("page.row.guesses", count=len(guesses)), guesses),
                *(_text("p", text, "objective") for text in objectives_of(game, seat, words)),
            ]
            contents.append(content)
        yield self._seats(step, contents, "toprench")
