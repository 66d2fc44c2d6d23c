"""The position of any `View`, as elements of a page. It shows just what that view may see."""

from collections.abc import Iterator, Sequence

from toprench.cli.export.tile_picture import seat_rows
from toprench.cli.export.toprench_picture import (
    PieceBoard,
    guess_boards,
    objectives_of,
    secret_board,
)
from toprench.cli.export.web.figures import Figures, TableFigure
from toprench.cli.export.web.markup import Element, text_element
from toprench.cli.locale import Words
from toprench.cli.position import position_of
from toprench.protocol.games.events import Event, Placed
from toprench.protocol.games.tiles import Tile
from toprench.protocol.games.tonomi import TileGame
from toprench.protocol.games.toprench import Toprench
from toprench.protocol.games.view import View


class Positions:
    """Draws positions for the seats with these `names`. position.css lays them out."""

    def __init__(self, figures: Figures, names: Sequence[str], words: Words) -> None:
        self._figures = figures
        self._names = names
        self._words = words

    def of(
        self, view: View, events: Sequence[Event] = (), table: TableFigure | None = None
    ) -> list[Element]:
        """`events` led to the view, and what they changed is marked.

        Without a `table` to lie on, the placed tiles get one that just fits them.
        """
        if isinstance(view.game, Toprench):
            return [self._toprench(view.game, view, events)]
        if isinstance(view.game, TileGame):
            return list(self._tonomi(view.game, view, events, table))
        return []

    def _seats(
        self, contents: Sequence[list[Element]], events: Sequence[Event], kind: str
    ) -> Element:
        movers = {getattr(event, "seat", None) for event in events} - {None}
        cards = []
        for seat, (name, content) in enumerate(zip(self._names, contents, strict=True)):
            heading = text_element("h3", name, "moved" if movers == {seat} else None)
            cards.append(Element("section", {"data-seat": seat}, children=[heading, *content]))
        return Element("div", {"class": f"seats {kind}"}, children=cards)

    def _row(self, kind: str, label: str, figures: Sequence[Element]) -> list[Element]:
        if not figures:
            return []
        children = [text_element("p", label), *figures]
        return [Element("div", {"class": f"row {kind}"}, children=children)]

    def _loose(self, kind: str, tiles: Sequence[Tile | None]) -> list[Element]:
        label = self._words(f"page.row.{kind}", count=len(tiles))
        return self._row(kind, label, [self._figures.loose(tile) for tile in tiles])

    def _tonomi(
        self, game: TileGame, view: View, events: Sequence[Event], table: TableFigure | None
    ) -> Iterator[Element]:
        position = position_of(game)
        if table is None and game.table.placed:
            table = self._figures.table(game.table.placed, game.table.side)
        if table:
            placed = (event for event in events if isinstance(event, Placed))
            fresh = [event.cell for event in placed if event.limbo is None]
            yield table.showing(list(game.table.placed.values()), fresh)
        yield from self._loose("face-up", [game.face_up] if game.face_up else [])
        yield from self._loose("pile", position.pile.tiles if position.pile else [])
        contents = [list(self._before_seat(game, view, seat)) for seat in range(game.seats)]
        if any(contents):
            yield self._seats(contents, events, "tonomi")
        yield from self._loose("aside", game.aside)
        yield text_element("p", self._words("paper.export.bag", count=game.bag_left), "bag")

    def _before_seat(self, game: TileGame, view: View, seat: int) -> Iterator[Element]:
        if limbos := position_of(game).limbos:
            tables = limbos.owned_by(seat)
            figures = [self._figures.tiles(tuple(table.placed.values())) for table in tables]
            label = self._words("page.row.limbos", count=len(tables))
            yield from self._row("limbos", label, figures)
        known = view.hand if seat == view.seat else ()
        for kind, tiles in seat_rows(game, seat, known).items():
            yield from self._loose(kind, tiles)

    def _toprench(self, game: Toprench, view: View, events: Sequence[Event]) -> Element:
        words = self._words
        contents = []
        for seat in range(game.seats):
            target = game.after(seat)
            secret = secret_board(game, target)
            if target == view.seat and view.secret:
                secret = PieceBoard("", view.secret.order)
            title = "paper.export.unrevealed" if secret.hidden else "paper.export.secret"
            label = words(title, name=self._names[target])
            guesses = list(map(self._figures.board, guess_boards(game, seat)))
            objectives = objectives_of(game, seat, words)
            content = [
                *self._row("secret", label, [self._figures.board(secret)]),
                *self._row("guesses", words("page.row.guesses", count=len(guesses)), guesses),
                *(text_element("p", text, "objective") for text in objectives),
            ]
            contents.append(content)
        return self._seats(contents, events, "toprench")
