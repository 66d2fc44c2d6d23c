"""A grid of character cells to draw on, which knows wide characters and what a click does."""

from collections.abc import Callable, Iterable
from copy import copy
from itertools import groupby
from typing import Self

from prompt_toolkit.utils import get_cwidth

from toprench.cli.locale import Words
from toprench.cli.screen.ui.graphemes import graphemes, is_disputed, split_at, width_of
from toprench.cli.screen.ui.theme import Theme

Action = Callable[[], object]
# Text and its role or style.
StyledText = tuple[str, str]
# A grapheme and its style. The second column of a wide grapheme holds "".
_Row = list[StyledText]


class Surface:
    """A rectangle of the screen. A `part` of it shares its cells, and clips what is drawn."""

    def __init__(self, width: int, height: int, theme: Theme, words: Words) -> None:
        self.width = width
        self.height = height
        self.theme = theme
        self.words = words
        self._left = 0
        self._top = 0
        self._ground = theme.style("ground")
        self._cells: list[_Row] = [[(" ", self._ground)] * width for _ in range(height)]
        self._clicks: dict[tuple[int, int], Action] = {}

    def part(self, x: int, y: int, width: int, height: int, ground: str = "") -> Self:
        """With `ground`, the part is cleared to that style."""
        part = copy(self)
        x, y = max(x, 0), max(y, 0)
        part._left, part._top = self._left + x, self._top + y
        part.width = max(0, min(width, self.width - x))
        part.height = max(0, min(height, self.height - y))
        if ground:
            part._clear(ground)
        return part

    def _clear(self, ground: str) -> None:
        self._ground = f"{self.theme.style('ground')} {self.theme.style(ground)}"
        if self.width == 0:
            return
        for row in self._cells[self._top : self._top + self.height]:
            _split(row, self._left)
            _split(row, self._left + self.width)
            row[self._left : self._left + self.width] = [(" ", self._ground)] * self.width

    def set(self, x: int, y: int, char: str, style: str, click: Action | None = None) -> None:
        """One cell, with a character that is narrow and that this terminal has."""
        if 0 <= x < self.width and 0 <= y < self.height:
            x, y = x + self._left, y + self._top
            row = self._cells[y]
            _split(row, x)
            _split(row, x + 1)
            row[x] = char, f"{self._ground} {style}"
            if click:
                self._clicks[x, y] = click

    def put(self, x: int, y: int, text: str, style: str = "", click: Action | None = None) -> int:
        """Draw text on one row. Gives the column after it."""
        if not 0 <= y < self.height:
            return x
        style = self.theme.style(style)
        row = self._cells[y + self._top]
        for grapheme, width in graphemes(self.theme.text(text)):
            if width and 0 <= x <= self.width - width:
                if width == 2:
                    self.set(x + 1, y, " ", style, click)
                self.set(x, y, grapheme, style, click)
                if width == 2:
                    row[self._left + x + 1] = "", f"{self._ground} {style}"
            x += width
        return x

    def runs(self, x: int, y: int, runs: Iterable[StyledText]) -> int:
        for text, style in runs:
            x = self.put(x, y, text, style)
        return x

    def centre(self, y: int, text: str, style: str = "") -> None:
        text = self.fit(text, self.width)
        self.put((self.width - self.measure(text)) // 2, y, text, style)

    def right(self, y: int, text: str, style: str = "") -> int:
        """Gives the column where the text begins."""
        x = self.width - self.measure(text)
        self.put(x, y, text, style)
        return x

    def prose(self, y: int, text: str, style: str = "", *, centred: bool = False) -> int:
        """Gives the row after the text."""
        for line in self.wrap(text, self.width):
            self.put((self.width - self.measure(line)) // 2 if centred else 0, y, line, style)
            y += 1
        return y

    def measure(self, text: str) -> int:
        return width_of(self.theme.text(text))

    def fit(self, text: str, width: int) -> str:
        """Cut short with an ellipsis, if need be."""
        if self.measure(text) <= width:
            return text
        return split_at(self.theme.text(text), width - self.measure("…"))[0] + "…"

    def wrap(self, text: str, width: int, indent: str = "") -> list[str]:
        """Break text into lines, at spaces where it has any. Later lines begin with `indent`."""
        lines = []
        width = max(width, len(indent) + 2)
        for paragraph in self.theme.text(text).split("\n"):
            while self.measure(paragraph) > width:
                line, rest = split_at(paragraph, width)
                if rest[0] != " " and (space := line.rfind(" ")) > len(indent):
                    line, rest = line[:space], line[space:] + rest
                lines.append(line)
                paragraph = indent + rest.lstrip()
            lines.append(paragraph)
        return lines

    def clickable(self, action: Action) -> None:
        for y in range(self._top, self._top + self.height):
            for x in range(self._left, self._left + self.width):
                self._clicks[x, y] = action

    def forget_clicks(self) -> None:
        self._clicks.clear()

    def click_at(self, index: int, y: int) -> Action | None:
        """`index` counts the characters of the row, as prompt_toolkit does, not its columns."""
        if y >= len(self._cells):
            return None
        for x, (text, _) in enumerate(_with_blanks(self._cells[y])):
            index -= len(text)
            if index < 0:
                return self._clicks.get((x, y))
        return None

    def fragments(self, y: int) -> list[tuple[str, str]]:
        """A row as prompt_toolkit takes it: each run's style, and then its text."""
        row = self._cells[y]
        cells = _pinned(row) if any(map(is_disputed, {text for text, _ in row})) else row
        runs = groupby(cells, key=lambda cell: cell[1])
        return [(style, "".join(text for text, _ in run)) for style, run in runs]

    def lines(self) -> list[str]:
        return ["".join(text for text, _ in row) for row in self._cells]


def _split(row: _Row, x: int) -> None:
    """Blank a wide character that straddles the left edge of column `x`."""
    if x < len(row) and not row[x][0]:
        row[x - 1] = row[x] = " ", row[x][1]


def _width_at(row: _Row, x: int) -> int:
    return 2 if x + 1 < len(row) and not row[x + 1][0] else 1


def _with_blanks(row: _Row) -> _Row:
    """The row as prompt_toolkit knows it, with blanks in place of each disputed grapheme."""
    return [
        (" " * _width_at(row, x) if is_disputed(text) else text, style)
        for x, (text, style) in enumerate(row)
    ]


def _pinned(row: _Row) -> _Row:
    """The row with its disputed graphemes written so that they cannot shift what follows.

    prompt_toolkit adds up the widths of code points, and so takes a flag for four columns. It is
    given blanks instead. An escape ahead of the next cell goes back, writes the grapheme over
    them, and puts the cursor in its column, however wide the terminal drew it.
    """
    disputed = [x for x, (text, _) in enumerate(row) if is_disputed(text)]
    # A terminal that draws a grapheme's parts one by one spills over the cells after it.
    end = max(x + max(get_cwidth(row[x][0]), 2) for x in disputed) + 1
    span = range(disputed[0], end)
    # Only cells that differ are redrawn, and unstyled blanks may be left out. With this ahead
    # of their style, the cells of the span are drawn all together or not at all.
    together = f"class:span{hash(tuple(row[span.start : end]))} fg:ansidefault"
    starts = {x + _width_at(row, x): x for x in disputed}
    cells: _Row = []
    for x, (text, style) in enumerate(_with_blanks(row)):
        if (start := starts.get(x)) is not None:
            cells.append((f"\x1b[{start + 1}G{row[start][0]}\x1b[{x + 1}G", "[ZeroWidthEscape]"))
        cells.append((text, f"{together} {style}" if x in span else style))
    return cells
