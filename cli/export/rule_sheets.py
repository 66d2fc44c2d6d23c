"""Rules on paper: headings, paragraphs and figures that flow down columns, and on to new pages."""

from collections.abc import Mapping, Sequence

from toprench.cli.export.canvas import INK, SOFT_INK, Font, Pen, edges, letter_tile, paint_tile
from toprench.cli.export.geometry import Grid, Spot
from toprench.cli.export.palette import RGB, TOPRENCH_COLOURS, ink
from toprench.cli.export.sheets import HAIRLINE, Sheets
from toprench.protocol.games.tiles import Placement
from toprench.protocol.games.toprench import PLACES

_COLUMNS = 3
_GUTTER = 8
_GAP = 2
_LEADING = 1.3
_TILE_SIDE = 15
_HEADING = Font(5, bold=True)
_TEXT = Font(3.9)
_SMALL = Font(3.3, SOFT_INK)
_CAPTION = Font(2.8, SOFT_INK, "middle")
# A heading goes to the next column unless this much can follow it.
_AFTER_HEADING = 35


class RuleSheets:
    """Adds pages with this `title` to a PDF."""

    def __init__(self, pdf: Sheets, title: str) -> None:
        self._pdf = pdf
        self._title = title
        self._width = (pdf.area.width - (_COLUMNS - 1) * _GUTTER) / _COLUMNS
        self._column = 0
        self._y = pdf.area.top
        pdf.titled_page(title)

    def heading(self, text: str) -> None:
        if self._y > self._pdf.area.top:
            self._y += 2 * _GAP
        self._make_room(_HEADING.size + _AFTER_HEADING)
        self.paragraph(text, _HEADING)

    def aside(self, text: str) -> None:
        self.paragraph(text, _SMALL)

    def paragraph(self, text: str, font: Font = _TEXT) -> None:
        lines = self._pdf.wrapped(text, font, self._width)
        self._write(self._take(len(lines) * _LEADING * font.size), lines, font)

    def tiles(self, figures: Mapping[str, Sequence[Placement]], palette: Sequence[RGB]) -> None:
        """Side by side, each over its caption."""
        pdf = self._pdf
        share = self._width / len(figures)
        cells = [[placement.cell for placement in figure] for figure in figures.values()]
        bounds = [Grid(1).bounds(each) for each in cells]
        side = min(_TILE_SIDE, (share - 1) / max(box.width for box in bounds))
        height = side * max(box.height for box in bounds) + _GAP
        captions = [pdf.wrapped(caption, _CAPTION, share - 2) for caption in figures]
        left, top = self._take(height + max(map(len, captions)) * _LEADING * _CAPTION.size)
        for at, figure in enumerate(figures.values()):
            x = left + (at + 0.5) * share
            grid = Grid.centred(cells[at], side, (x, top + height / 2))
            for placement in figure:
                paint_tile(pdf, placement, grid, palette)
                letter_tile(pdf, placement, grid, palette, side / 5)
            pdf.lines(edges(cells[at], grid), Pen(INK, 0.15))
            self._write((x, top + height), captions[at], _CAPTION)

    def pieces(self, caption: str, places: Sequence[int | None]) -> None:
        """A row of Toprench's places."""
        pitch = self._width / PLACES
        left, top = self._take(pitch)
        for place, colour in enumerate(places):
            centre = left + (place + 0.5) * pitch, top + pitch / 2
            rgb = None if colour is None else TOPRENCH_COLOURS[colour]
            self._pdf.circle(centre, 0.45 * pitch, rgb, HAIRLINE)
            if rgb:
                name = self._pdf.words(f"names.short.{colour}")
                self._pdf.text(centre, name, Font(2.6, ink(rgb), "middle", bold=True))
        self.aside(caption)

    def _write(self, at: Spot, lines: Sequence[str], font: Font) -> None:
        x, y = at
        for number, line in enumerate(lines):
            self._pdf.text((x, y + (number + 0.5) * _LEADING * font.size), line, font)

    def _take(self, height: float) -> Spot:
        """The top left corner of that much of a column."""
        self._make_room(height)
        top = self._y
        self._y += height + _GAP
        return self._pdf.area.left + self._column * (self._width + _GUTTER), top

    def _make_room(self, height: float) -> None:
        if self._y + height <= self._pdf.foot:
            return
        self._column = (self._column + 1) % _COLUMNS
        self._y = self._pdf.area.top
        if self._column == 0:
            self._pdf.titled_page(self._title)
