"""Vector PDF. All that is printed, and every picture but SVG, is drawn here."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager

from fpdf import FPDF

from toprench.cli.export.canvas import ALIGNMENT, Font, Pen
from toprench.cli.export.geometry import Box, Spot
from toprench.cli.export.picture import (
    BASELINE,
    PAPER,
    Disc,
    Lettering,
    Picture,
    Polygon,
    RoundedBox,
    Strokes,
)
from toprench.cli.export.rgb import RGB
from toprench.cli.export.typefaces import Typesetter

POINTS_A_MM = 72 / 25.4
# In millimetres, held upright.
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}

# The largest side of a page that PDF readers must accept, in points.
_TALLEST = 14_400
# How far fpdf2 puts a baseline below the middle of a cell, as a share of the type's size.
_CELL_BASELINE = 0.3


class Pdf:
    """A `Canvas` with pages of one `size`. `unit` is the points in one of its units of length."""

    def __init__(self, title: str, language: str, size: tuple[float, float], unit: float) -> None:
        self._unit = unit
        # By path, whether a typeface could be embedded.
        self._embedded: dict[str, bool] = {}
        self._typesetter = Typesetter(usable=self._embed)
        self._pdf = FPDF(unit=unit, format=size)
        self._pdf.set_title(title)
        self._pdf.set_lang(language)
        self._pdf.set_creator("toprench")
        self._pdf.set_auto_page_break(False)
        self._pdf.c_margin = 0
        # Or "{nb}" in a player's name would become the number of pages.
        self._pdf.alias_nb_pages("")

    @property
    def pages(self) -> int:
        return self._pdf.pages_count

    @property
    def imperfect(self) -> bool:
        """Whether some letter was in none of the machine's typefaces."""
        return self._typesetter.imperfect

    def data(self) -> bytes:
        # It would tell the person of each table that it leaves out of an embedded font.
        logging.getLogger("fontTools").setLevel(logging.ERROR)
        return bytes(self._pdf.output())

    def add_page(self) -> None:
        self._pdf.add_page()

    def clipped(self, box: Box) -> AbstractContextManager[None]:
        return self._pdf.rect_clip(*box)

    def polygon(self, points: Sequence[Spot], fill: RGB | None, pen: Pen | None = None) -> None:
        with self._style(fill, pen) as style:
            self._pdf.polygon(list(points), style=style)

    def circle(self, centre: Spot, radius: float, fill: RGB | None, pen: Pen | None) -> None:
        with self._style(fill, pen) as style:
            self._pdf.circle(*centre, radius, style=style)

    def box(self, box: Box, fill: RGB | None, pen: Pen | None, radius: float) -> None:
        with self._style(fill, pen) as style:
            self._pdf.rect(*box, style, round_corners=radius > 0, corner_radius=radius)

    def lines(self, segments: Iterable[tuple[Spot, Spot]], pen: Pen) -> None:
        with self._style(None, pen):
            for start, end in segments:
                self._pdf.line(*start, *end)

    def text(self, at: Spot, text: str, font: Font) -> None:
        x, y = at
        x -= ALIGNMENT[font.align] * self.width_of(text, font)
        # `set_xy` would count a negative number from the far edge.
        self._pdf.x, self._pdf.y = x, y + (BASELINE - _CELL_BASELINE - 0.5) * font.size
        self._pdf.set_text_color(*font.colour)
        for run in self._runs(text, font):
            self._pdf.cell(text=run)

    def width_of(self, text: str, font: Font) -> float:
        return sum(self._pdf.get_string_width(run) for run in self._runs(text, font))

    def wrapped(self, text: str, font: Font, width: float) -> list[str]:
        """The lines of a text that keeps to Latin-1."""
        self._choose(None, font)
        lines = self._pdf.multi_cell(width, 1, text, dry_run=True, output="LINES")
        assert isinstance(lines, list)
        return lines

    def _runs(self, text: str, font: Font) -> Iterator[str]:
        """The parts of a text, each given while its typeface is the chosen one."""
        for path, run in self._typesetter.runs(text, bold=font.bold):
            self._choose(path, font)
            yield run

    def _choose(self, path: str | None, font: Font) -> None:
        style = "B" if font.bold and not path else ""
        self._pdf.set_font(self._family(path), style, font.size * self._unit)
        # Shaping joins letters, and orders those that run leftward.
        self._pdf.set_text_shaping(path is not None, direction="ltr")

    def _family(self, path: str | None) -> str:
        return f"face{list(self._embedded).index(path)}" if path else "helvetica"

    def _embed(self, path: str) -> bool:
        if path not in self._embedded:
            self._embedded[path] = True
            try:
                self._pdf.add_font(self._family(path), fname=path)
            except Exception:
                # Which kinds of font file fpdf2 takes depends on its version.
                self._embedded[path] = False
        return self._embedded[path]

    @contextmanager
    def _style(self, fill: RGB | None, pen: Pen | None) -> Iterator[str]:
        stroke: dict[str, object] = {}
        if pen:
            stroke["stroke_join_style"] = "round"
            stroke["stroke_cap_style"] = "butt" if pen.dash else "round"
        if pen and pen.opacity < 1:
            stroke["stroke_opacity"] = pen.opacity
        with self._pdf.local_context(**stroke):
            if fill:
                self._pdf.set_fill_color(*fill)
            if pen:
                self._pdf.set_draw_color(*pen.colour)
                self._pdf.set_line_width(pen.width)
                self._pdf.set_dash_pattern(pen.dash, pen.dash)
            yield ("D" if pen else "") + ("F" if fill else "")


def as_pdf(picture: Picture, language: str) -> Pdf:
    """One page, as wide as A4 and as tall as the picture needs."""
    unit = min(PAPERS["a4"][0] * POINTS_A_MM / picture.width, _TALLEST / picture.y)
    pdf = Pdf(picture.title, language, (picture.width, picture.y), unit)
    pdf.add_page()
    # It goes past the page's edges, so that no white shows at them.
    pdf.box(Box(-2, -2, picture.width + 4, picture.y + 4), PAPER, None, radius=0)
    for shape in picture.shapes:
        match shape:
            case Polygon():
                pdf.polygon(*shape)
            case Strokes():
                pdf.lines(*shape)
            case Disc():
                pdf.circle(*shape)
            case RoundedBox(box, radius, fill, pen):
                pdf.box(box, fill, pen, radius)
            case Lettering():
                pdf.text(*shape)
    return pdf
