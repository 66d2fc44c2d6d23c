"""Toprench on paper: for each player a page with two boards and two sets of pieces."""

from collections.abc import Sequence

from toprench.cli.export.canvas import INK, SOFT_INK, Font, Pen, outline
from toprench.cli.export.geometry import Box, Spot, ring
from toprench.cli.export.palette import RGB, TOPRENCH_COLOURS, WHITE, ink
from toprench.cli.export.sheets import HAIRLINE, Sheets
from toprench.cli.locale import Words
from toprench.protocol.games.toprench import GOLD, PLACES

_PIECE = 18
_PLACE = 20
_PITCH = 22
_RING = 43
_SCORE = 26
_PEN = Pen(INK, 0.4)
_BAND: RGB = (246, 241, 231)
_BOARDS = ("secret", "guess")


def toprench_sheets(shape: str, paper: str, words: Words, *, blank: bool) -> Sheets:
    title = words("names.game.toprench")
    pdf = Sheets(title, paper, words)
    for player in (1, 2):
        detail = words(f"paper.toprench.{shape}", player=player)
        pdf.page(title, detail, words("paper.toprench.note"))
        for number, board in enumerate(_BOARDS):
            draw = _circle if shape == "circle" else _line
            draw(pdf, number, words(f"paper.toprench.{board}"))
        _pieces(pdf, [WHITE] * PLACES if blank else TOPRENCH_COLOURS)
    return pdf


def _line(pdf: Sheets, number: int, title: str) -> None:
    width = PLACES * _PITCH + _SCORE + 8
    band = Box(pdf.area.centre[0] - width / 2, pdf.area.top + 16 + 52 * number, width, 34)
    pdf.polygon(outline(band), _BAND)
    pdf.text((band.left, band.top - 4), title, Font(4, bold=True))
    y = band.centre[1]
    _places(pdf, [(band.left + 2 + (place + 0.5) * _PITCH, y) for place in range(PLACES)])
    _score_box(pdf, (band.right - 3 - _SCORE / 2, y))


def _circle(pdf: Sheets, number: int, title: str) -> None:
    radius = _RING + 15
    x = pdf.area.centre[0] + (number - 0.5) * (2 * radius + 10)
    y = pdf.area.top + radius
    pdf.circle((x, y), radius, _BAND, None)
    pdf.text((x, y - _SCORE / 2 - 5), title, Font(4, align="middle", bold=True))
    _places(pdf, ring((x, y), _RING))
    _score_box(pdf, (x, y))


def _places(pdf: Sheets, centres: Sequence[Spot]) -> None:
    for place, centre in enumerate(centres, 1):
        pdf.polygon(outline(Box.square(centre, _PLACE)), WHITE, _PEN)
        pdf.text(centre, str(place), Font(7, SOFT_INK, "middle"))


def _score_box(pdf: Sheets, centre: Spot) -> None:
    box = Box.square(centre, _SCORE)
    pdf.polygon(outline(box), WHITE, Pen(INK, 0.8))
    pdf.text((centre[0], box.top + 3.5), pdf.words("paper.score"), Font(3, SOFT_INK, "middle"))
    pdf.circle((box.left + 5, box.bottom - 4), 2, None, Pen(TOPRENCH_COLOURS[GOLD], 0.5))
    pdf.text((box.left + 8.5, box.bottom - 4), pdf.words("names.colour.9"), Font(3, SOFT_INK))


def _pieces(pdf: Sheets, colours: Sequence[RGB]) -> None:
    width, height = PLACES * _PIECE, len(_BOARDS) * _PIECE
    block = Box(pdf.area.centre[0] - width / 2, pdf.area.bottom - height - 4, width, height)
    xs = [block.left + column * _PIECE for column in range(PLACES + 1)]
    ys = [block.top + row * _PIECE for row in range(len(_BOARDS) + 1)]
    for top in ys[:-1]:
        for colour, rgb in enumerate(colours):
            box = Box(xs[colour], top, _PIECE, _PIECE)
            pdf.polygon(outline(box), rgb, HAIRLINE)
            name = pdf.words(f"names.colour.{colour}")
            pdf.text(box.centre, name, Font(3.4, ink(rgb), "middle", bold=True))
    pdf.cut_marks(((x, block.top), (x, block.bottom)) for x in xs)
    pdf.cut_marks(((block.left, y), (block.right, y)) for y in ys)
