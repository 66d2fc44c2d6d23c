"""Pages to print, measured in millimetres, each with a title above and a note and a ruler below."""

import math
from collections.abc import Iterable

from toprench.cli.export.canvas import INK, SOFT_INK, Font, Pen
from toprench.cli.export.geometry import Box, Spot, between
from toprench.cli.export.pdf import PAPERS, POINTS_A_MM, Pdf
from toprench.cli.locale import Words

HAIRLINE = Pen(SOFT_INK, 0.12)

_MARGIN = 12
_HEAD = 21
_FOOT = 23
_RULER = 50
_MARK_GAP, _MARK_END = 1.5, 5.5
_TITLE = Font(5.5, bold=True)
_NOTE = Font(2.9, SOFT_INK)


def work_area(paper: str, *, landscape: bool) -> Box:
    """The part of a sheet that lies between its title and its note."""
    width, height = _size(paper, landscape)
    return Box(_MARGIN, _HEAD, width - 2 * _MARGIN, height - _HEAD - _FOOT)


def _size(paper: str, landscape: bool) -> tuple[float, float]:
    short, long = PAPERS[paper]
    return (long, short) if landscape else (short, long)


class Sheets(Pdf):
    """A PDF to print and cut. What is drawn on a page belongs in its `area`."""

    def __init__(self, title: str, paper: str, words: Words, *, landscape: bool = True) -> None:
        super().__init__(title, words.language, _size(paper, landscape), POINTS_A_MM)
        self.area = work_area(paper, landscape=landscape)
        self.words = words

    @property
    def foot(self) -> float:
        """How far down a page with no note may be filled."""
        return self.area.bottom + _FOOT - _MARGIN

    def titled_page(self, title: str) -> None:
        self.add_page()
        self.text((self.area.left, _MARGIN + 1), title, _TITLE)

    def page(self, title: str, detail: str, note: str) -> None:
        self.titled_page(title)
        area = self.area
        after = area.left + self.width_of(title, _TITLE) + 4
        self.text((after, _MARGIN + 1.6), detail, Font(3.6, SOFT_INK))
        for number, line in enumerate(self.wrapped(note, _NOTE, area.width - _RULER - 8)):
            self.text((area.left, area.bottom + 6 + 3.7 * number), line, _NOTE)
        self._ruler((area.right - _RULER, area.bottom + 6))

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
