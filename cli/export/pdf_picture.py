"""A picture as one page of vector PDF, as wide as A4 and as tall as it needs."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from fpdf import FPDF

from toprench.cli.export.canvas import ALIGNMENT, Pen
from toprench.cli.export.pdf import PAPERS
from toprench.cli.export.picture import (
    BASELINE,
    PAPER,
    Disc,
    Drawn,
    Lettering,
    Picture,
    Polygon,
    RoundedBox,
    Strokes,
)
from toprench.cli.export.rgb import RGB
from toprench.cli.export.typefaces import Typesetter

_POINTS_A_MM = 72 / 25.4
# The largest side of a page that PDF readers must accept, in points.
_TALLEST = 14_400
_LATIN_1 = frozenset((*range(0x20, 0x7F), *range(0xA0, 0x100)))


def as_pdf(picture: Picture, language: str) -> tuple[bytes, bool]:
    """The file, and whether some letters could not be drawn as they should."""
    page = _PicturePage(picture, language)
    for shape in picture.shapes:
        page.draw(shape)
    # It would tell the person of each table that it leaves out of an embedded font.
    logging.getLogger("fontTools").setLevel(logging.ERROR)
    return bytes(page.pdf.output()), page.typesetter.imperfect


class _PicturePage:
    def __init__(self, picture: Picture, language: str) -> None:
        # The points in one of the picture's units.
        self._unit = min(PAPERS["a4"][0] * _POINTS_A_MM / picture.width, _TALLEST / picture.y)
        # By path, whether a typeface could be embedded.
        self._embedded: dict[str, bool] = {}
        self.typesetter = Typesetter(_LATIN_1, prefer_own=True, shapes=False, usable=self._embed)
        self.pdf = FPDF(unit=self._unit, format=(picture.width, picture.y))
        self.pdf.set_title(picture.title)
        self.pdf.set_lang(language)
        self.pdf.set_creator("toprench")
        self.pdf.set_auto_page_break(False)
        self.pdf.add_page()
        with self._style(PAPER, None) as style:
            self.pdf.rect(0, 0, picture.width, picture.y, style)

    def draw(self, shape: Drawn) -> None:
        match shape:
            case Polygon(points, fill, pen):
                with self._style(fill, pen) as style:
                    self.pdf.polygon(list(points), style=style)
            case Strokes(segments, pen):
                with self._style(None, pen):
                    for start, end in segments:
                        self.pdf.line(*start, *end)
            case Disc(centre, radius, fill, pen):
                with self._style(fill, pen) as style:
                    self.pdf.circle(*centre, radius, style=style)
            case RoundedBox(box, radius, fill, pen):
                with self._style(fill, pen) as style:
                    self.pdf.rect(*box, style, round_corners=True, corner_radius=radius)
            case Lettering():
                self._write(shape)

    def _write(self, lettering: Lettering) -> None:
        (x, y), text, font = lettering
        runs = self.typesetter.runs(text, bold=font.bold)

        def choose(path: str | None) -> None:
            style = "B" if font.bold and not path else ""
            self.pdf.set_font(self._family(path), style, font.size * self._unit)

        widths = []
        for path, run in runs:
            choose(path)
            widths.append(self.pdf.get_string_width(run))
        x -= ALIGNMENT[font.align] * sum(widths)
        self.pdf.set_text_color(*font.colour)
        for (path, run), width in zip(runs, widths, strict=True):
            choose(path)
            self.pdf.text(x, y + BASELINE * font.size, run)
            x += width

    def _family(self, path: str | None) -> str:
        return f"face{list(self._embedded).index(path)}" if path else "helvetica"

    def _embed(self, path: str) -> bool:
        if path not in self._embedded:
            self._embedded[path] = True
            try:
                self.pdf.add_font(self._family(path), fname=path)
            except Exception:
                # Which kinds of font file fpdf2 takes depends on its version.
                self._embedded[path] = False
        return self._embedded[path]

    @contextmanager
    def _style(self, fill: RGB | None, pen: Pen | None) -> Iterator[str]:
        ends = {"stroke_join_style": "round", "stroke_cap_style": "round"}
        stroke = {**ends, "stroke_opacity": pen.opacity} if pen else {}
        with self.pdf.local_context(**stroke):
            if fill:
                self.pdf.set_fill_color(*fill)
            if pen:
                self.pdf.set_draw_color(*pen.colour)
                self.pdf.set_line_width(pen.width)
            yield ("D" if pen else "") + ("F" if fill else "")
