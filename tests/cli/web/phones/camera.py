"""A phone's camera: it reads a QR code from a picture of a terminal or of a page."""

from io import BytesIO

import zxingcpp
from PIL import Image, ImageDraw

_WIDTH, _HEIGHT = 8, 16
# The rows of a cell that each character inks.
_INKED = {"█": (0, _HEIGHT), "▀": (0, _HEIGHT // 2), "▄": (_HEIGHT // 2, _HEIGHT)}


def scan(picture):
    """The text of the one code in a picture, or in the bytes of one. It must be dark on light."""
    if isinstance(picture, bytes):
        picture = Image.open(BytesIO(picture))
    (found,) = zxingcpp.read_barcodes(picture.convert("L"), try_invert=False)
    return found.text


def photograph(screen, ink="000000", paper="ffffff"):
    """The blocks on a pyte screen. `ink` and `paper` are the terminal's own colours."""
    picture = Image.new("RGB", (screen.columns * _WIDTH, screen.lines * _HEIGHT))
    pen = ImageDraw.Draw(picture)

    def fill(x, y, rows, colour, default):
        top, bottom = (y * _HEIGHT + row for row in rows)
        box = x * _WIDTH, top, (x + 1) * _WIDTH - 1, bottom - 1
        pen.rectangle(box, "#" + (default if colour == "default" else colour))

    for y in range(screen.lines):
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            fill(x, y, (0, _HEIGHT), cell.bg, paper)
            if cell.data in _INKED:
                fill(x, y, _INKED[cell.data], cell.fg, ink)
    return picture
