"""Vector pages, measured in millimetres, each with a title above and a note below."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager

from fpdf import FPDF

from toprench.cli.export.canvas import ALIGNMENT, INK, SOFT_INK, Font, Pen
from toprench.cli.export.geometry import Box, Spot, between
from toprench.cli.export.palette import RGB
from toprench.cli.locale import Words

# Held upright.
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}

HAIRLINE = Pen(SOFT_INK, 0.12)

_MARGIN = 12
_HEAD = 21
_FOOT = 23
_POINTS = 72 / 25.4
_RULER = 50
_MARK_GAP, _MARK_END = 1.5, 5.5


def work_area(paper: str, *, landscape: bool) -> Box:
    """The part of a sheet that lies between its title and its note."""
    width, height = PAPERS[paper][:: -1 if landscape else 1]
    return Box(_MARGIN, _HEAD, width - 2 * _MARGIN, height - _HEAD - _FOOT)


class Pdf:
    """A `Canvas`. Its standard font has the Latin-1 characters, which both languages keep to."""

    def __init__(self, title: str, paper: str, words: Words, *, landscape: bool = True) -> None:
        self.area = work_area(paper, landscape=landscape)
        self.words = words
        self._pdf = FPDF("landscape" if landscape else "portrait", "mm", PAPERS[paper])
        self._pdf.set_title(title)
        self._pdf.set_lang(words.language)
        self._pdf.set_creator("toprench")
        self._pdf.set_auto_page_break(False)

    @property
    def pages(self) -> int:
        return self._pdf.pages_count

    def data(self) -> bytes:
        return bytes(self._pdf.output())

    def page(self, title: str, detail: str, note: str) -> None:
        self._pdf.add_page()
        area = self.area
        self.text((area.left, _MARGIN + 1), title, Font(5.5, bold=True))
        after = area.left + self._pdf.get_string_width(title) + 4
        self.text((after, _MARGIN + 1.6), detail, Font(3.6, SOFT_INK))
        self._note(note, area.width - _RULER - 8)
        self._ruler((area.right - _RULER, area.bottom + 6))

    def _note(self, note: str, width: float) -> None:
        font = Font(2.9, SOFT_INK)
        self._use(font)
        lines = self._pdf.multi_cell(width, 1, note, dry_run=True, output="LINES")
        assert isinstance(lines, list)
        for number, line in enumerate(lines):
            self.text((self.area.left, self.area.bottom + 6 + 3.7 * number), line, font)

    def _ruler(self, start: Spot) -> None:
        x, y = start
        ticks = [((x + at, y - 1), (x + at, y + 1)) for at in range(0, _RULER + 1, 10)]
        self.lines([(start, (x + _RULER, y)), *ticks], Pen(SOFT_INK, 0.2))
        label = self.words("paper.ruler", length=_RULER)
        self.text((x + _RULER / 2, y + 3.7), label, Font(2.6, SOFT_INK, "middle"))

    def cut_marks(self, cuts: Iterable[tuple[Spot, Spot]]) -> None:
        """Marks beyond both ends of each straight cut."""
        marks = []
        for ends in cuts:
            for tip, tail in (ends, ends[::-1]):
                length = math.dist(tip, tail)
                near, far = (between(tip, tail, -gap / length) for gap in (_MARK_GAP, _MARK_END))
                marks.append((near, far))
        self.lines(marks, Pen(INK, 0.2))

    def clipped(self, box: Box) -> AbstractContextManager[None]:
        return self._pdf.rect_clip(*box)

    def polygon(self, points: Sequence[Spot], fill: RGB | None, pen: Pen | None = None) -> None:
        with self._style(fill, pen) as style:
            self._pdf.polygon(list(points), style=style)

    def circle(self, centre: Spot, radius: float, fill: RGB | None, pen: Pen | None) -> None:
        with self._style(fill, pen) as style:
            self._pdf.circle(*centre, radius, style=style)

    def lines(self, segments: Iterable[tuple[Spot, Spot]], pen: Pen) -> None:
        with self._style(None, pen):
            for start, end in segments:
                self._pdf.line(*start, *end)

    def text(self, at: Spot, text: str, font: Font) -> None:
        self._use(font)
        x = at[0] - ALIGNMENT[font.align] * self._pdf.get_string_width(text)
        self._pdf.text(x, at[1] + 0.36 * font.size, text)

    def _use(self, font: Font) -> None:
        self._pdf.set_font("helvetica", "B" if font.bold else "", font.size * _POINTS)
        self._pdf.set_text_color(*font.colour)

    @contextmanager
    def _style(self, fill: RGB | None, pen: Pen | None) -> Iterator[str]:
        with self._pdf.local_context():
            if fill:
                self._pdf.set_fill_color(*fill)
            if pen:
                self._pdf.set_draw_color(*pen.colour)
                self._pdf.set_line_width(pen.width)
                self._pdf.set_dash_pattern(pen.dash, pen.dash)
            yield ("D" if pen else "") + ("F" if fill else "")
