"""A Toprench position as a picture: a column for each seat, with its guesses and their target."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from toprench.cli.export.canvas import INK, SOFT_INK, Font, Pen, mixed
from toprench.cli.export.geometry import Box, Spot, ring
from toprench.cli.export.palette import TOPRENCH_COLOURS, WHITE, ink
from toprench.cli.export.picture import FAINT, PAPER, Picture
from toprench.cli.locale import Words
from toprench.protocol.games.events import Guessed
from toprench.protocol.games.toprench import GOLD, PLACES, Toprench

# What a circle board lies on, and the edge of each colour's piece.
RING_GROUND = mixed(PAPER, FAINT, 0.3)
RIMS = tuple(mixed(rgb, INK, 0.35) for rgb in TOPRENCH_COLOURS)

_PITCH = 33
_RING = 62
_PIECE = 15
_GAP = 50
_NUMBER = Font(12, SOFT_INK, "middle")


class PieceBoard(NamedTuple):
    """One line or circle. `score` is what its box says, and None leaves the box out."""

    label: str
    places: Sequence[int | None]
    score: str | None = None
    gold: bool = False
    right: Sequence[bool] | None = None
    hidden: bool = False

    @classmethod
    def of(cls, number: int, guess: Guessed) -> "PieceBoard":
        return cls(str(number), guess.guess, str(guess.hits), guess.gold, guess.positions)


def secret_board(game: Toprench, seat: int) -> PieceBoard:
    secret = game.revealed.get(seat)
    return PieceBoard("", secret.order if secret else (None,) * PLACES, hidden=not secret)


def guess_boards(game: Toprench, seat: int) -> list[PieceBoard]:
    """A seat's guesses, with the one that awaits its answer."""
    boards = [PieceBoard.of(*numbered) for numbered in enumerate(game.guesses[seat], 1)]
    if game.unanswered and game.turn == seat:
        boards.append(PieceBoard(str(len(boards) + 1), game.unanswered.places, "?"))
    return boards


def objectives_of(game: Toprench, seat: int, words: Words) -> list[str]:
    holders = {"gold": game.gold, "solved": game.solved}
    return [words(f"paper.export.{name}") for name, seats in holders.items() if seat in seats]


class ToprenchPicture:
    """`boards` and `_heading` draw below a point, and give the height at which they end."""

    def __init__(self, picture: Picture, shape: str, words: Words) -> None:
        self.picture = picture
        self.shape = shape
        self.words = words

    def position(self, game: Toprench, names: Sequence[str], margin: float) -> None:
        width = (self.picture.width - 2 * margin + _GAP) / len(names) - _GAP
        ends = []
        for seat, name in enumerate(names):
            x, target = margin + seat * (width + _GAP), game.after(seat)
            secret = secret_board(game, target)
            title = "paper.export.unrevealed" if secret.hidden else "paper.export.secret"
            y = self._heading((x, self.picture.y), self.words(title, name=names[target]), width)
            y = self.boards((x, y), [secret], width)
            boards = guess_boards(game, seat)
            title = self.words("paper.export.guesses", name=name, count=len(boards))
            y = self.boards((x, self._heading((x, y + 18), title, width)), boards, width)
            for text in objectives_of(game, seat, self.words):
                y = self.picture.paragraph((x, y + 6), text, Font(16, bold=True), width)
            ends.append(y)
        self.picture.y = max(ends) + 24

    def _heading(self, at: Spot, text: str, width: float) -> float:
        self.picture.fitted((at[0], at[1] + 12), text, Font(17, SOFT_INK), width)
        return at[1] + 32

    def boards(self, at: Spot, boards: Sequence[PieceBoard], width: float) -> float:
        x, y = at
        if self.shape != "circle":
            for number, board in enumerate(boards):
                self._line((x, y + (number + 0.5) * (_PITCH + 5)), board)
            return y + len(boards) * (_PITCH + 5)
        size = 2 * (_RING + _PIECE) + 32
        across = int(width // size)
        for number, board in enumerate(boards):
            row, column = divmod(number, across)
            self._circle((x + (column + 0.5) * size, y + (row + 0.5) * size), board)
        return y + math.ceil(len(boards) / across) * size

    def _line(self, start: Spot, board: PieceBoard) -> None:
        x, y = start
        self.picture.text((x + 10, y), board.label, _NUMBER)
        self._places([(x + 38 + place * _PITCH, y) for place in range(PLACES)], board)
        self._score((x + 46 + PLACES * _PITCH, y), board)

    def _circle(self, centre: Spot, board: PieceBoard) -> None:
        self.picture.circle(centre, _RING + _PIECE + 6, RING_GROUND, None)
        self.picture.text((centre[0], centre[1] - 29), board.label, _NUMBER)
        self._places(ring(centre, _RING), board)
        self._score(centre, board)

    def _places(self, centres: Sequence[Spot], board: PieceBoard) -> None:
        for place, (centre, colour) in enumerate(zip(centres, board.places, strict=True)):
            if colour is None:
                self.picture.circle(
                    centre, _PIECE - 1, FAINT if board.hidden else None, Pen(FAINT, 1.5)
                )
                if board.hidden:
                    self.picture.text(centre, "?", _NUMBER)
                continue
            self.piece(centre, colour)
            if board.right and board.right[place]:
                self._tick((centre[0] + 10, centre[1] + 11))

    def piece(self, centre: Spot, colour: int) -> None:
        rgb = TOPRENCH_COLOURS[colour]
        self.picture.circle(centre, _PIECE, rgb, Pen(RIMS[colour], 1))
        name = self.words(f"names.short.{colour}")
        self.picture.text(centre, name, Font(10.5, ink(rgb), "middle", bold=True))

    def _tick(self, centre: Spot) -> None:
        x, y = centre
        self.picture.circle(centre, 6, WHITE, Pen(INK, 1))
        low = x - 1, y + 2.5
        self.picture.lines([((x - 3, y), low), (low, (x + 3, y - 2.5))], Pen(INK, 1.5))

    def _score(self, centre: Spot, board: PieceBoard) -> None:
        if board.score is None:
            return
        x, y = centre
        gold = TOPRENCH_COLOURS[GOLD]
        fill, pen = (mixed(gold, WHITE, 0.6), Pen(gold, 2)) if board.gold else (WHITE, Pen(INK, 1))
        self.picture.box(Box(x - 19, y - 16, 38, 32), fill, pen)
        self.picture.text((x, y - 5 * board.gold), board.score, Font(16, INK, "middle", bold=True))
        if board.gold:
            self.picture.text((x, y + 8), self.words("names.colour.9"), Font(9, INK, "middle"))
