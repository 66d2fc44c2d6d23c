"""A picture as PNG."""

import io
import math
from collections.abc import Callable, Sequence
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont, features

from toprench.cli.export.canvas import ALIGNMENT, Pen
from toprench.cli.export.geometry import Box, Spot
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
from toprench.cli.export.typefaces import Typesetter

_PIXELS_A_UNIT = 2
# Very long games of Toprench get fewer pixels a unit, since viewers refuse a taller image.
_TALLEST = 30_000
# Pillow draws shapes with hard edges, so each pixel is drawn as this many by this many.
_SAMPLES = 3
# That is done for so many rows at a time, to keep the memory small.
_BAND = 256
# What the typeface that comes with Pillow has, of all that we may write.
_BUILT_IN = frozenset((*range(0x20, 0x7F), *map(ord, "·«»‘’“”…")))
# Whether this Pillow can join letters and write from right to left.
_SHAPES = bool(features.check("raqm"))


def as_png(
    picture: Picture, progress: Callable[[int, int], None] = lambda *_: None
) -> tuple[bytes, bool]:
    """The file, and whether some letters could not be drawn as they should."""
    scale = min(_PIXELS_A_UNIT, _TALLEST / picture.y)
    image = Image.new("RGB", (math.ceil(picture.width * scale), math.ceil(picture.y * scale)))
    typesetter = Typesetter(_BUILT_IN, prefer_own=False, shapes=_SHAPES)
    placed = [(_heights(shape), shape) for shape in picture.shapes]
    for top in range(0, image.height, _BAND):
        band = _Band(image.width, top, scale, typesetter)
        for (highest, lowest), shape in placed:
            if highest * scale < top + _BAND and lowest * scale > top:
                band.draw(shape)
        image.paste(band.image.reduce(_SAMPLES), (0, top))
        progress(top, image.height)
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue(), typesetter.imperfect


def _heights(shape: Drawn) -> tuple[float, float]:
    """Two heights between which all of a shape lies."""
    match shape:
        case Lettering((_, y), _, font):
            return y - 2 * font.size, y + 2 * font.size
        case Polygon(points):
            box = Box.around(points)
        case Strokes(segments):
            box = Box.around(end for segment in segments for end in segment)
        case Disc(centre, radius):
            box = Box.square(centre, 2 * radius)
        case RoundedBox():
            box = shape.box
    margin = 1 + (shape.pen.width if shape.pen else 0)
    return box.top - margin, box.bottom + margin


class _Band:
    """Some rows of the image, enlarged. No picture that is exported has dashes."""

    def __init__(self, width: int, top: int, scale: float, typesetter: Typesetter) -> None:
        self.image = Image.new("RGB", (width * _SAMPLES, _BAND * _SAMPLES), PAPER)
        self._draw = ImageDraw.Draw(self.image, "RGBA")
        self._scale = scale * _SAMPLES
        self._top = top * _SAMPLES
        self._typesetter = typesetter

    def draw(self, shape: Drawn) -> None:
        match shape:
            case Polygon(points, fill, pen):
                if fill:
                    self._draw.polygon([self._spot(point) for point in points], fill)
                if pen:
                    self._stroke(list(zip(points, [*points[1:], points[0]], strict=True)), pen)
            case Strokes(segments, pen):
                self._stroke(segments, pen)
            case Disc(centre, radius, fill, pen):
                corners = self._corners(Box.square(centre, 2 * radius), pen)
                self._draw.ellipse(corners, fill, pen.colour if pen else None, self._width(pen))
            case RoundedBox(box, radius, fill, pen):
                edge = pen.colour if pen else None
                corners = self._corners(box, pen)
                self._draw.rounded_rectangle(
                    corners, radius * self._scale, fill, edge, self._width(pen)
                )
            case Lettering():
                self._write(shape)

    def _stroke(self, segments: Sequence[tuple[Spot, Spot]], pen: Pen) -> None:
        colour = (*pen.colour, round(255 * pen.opacity))
        for ends in segments:
            self._draw.line([self._spot(end) for end in ends], colour, self._width(pen))
            # Round ends would show as blots on a line that lets the ground through.
            for end in ends if pen.opacity == 1 else ():
                self._draw.ellipse(self._corners(Box.square(end, 0), pen), colour)

    def _write(self, lettering: Lettering) -> None:
        (x, y), text, font = lettering
        runs = [
            (_font(path, font.size * self._scale), run)
            for path, run in self._typesetter.runs(text, bold=font.bold)
        ]
        x, y = self._spot((x, y + BASELINE * font.size))
        x -= ALIGNMENT[font.align] * sum(face.getlength(run) for face, run in runs)
        for face, run in runs:
            # A sentence runs rightward even if it begins with a name that does not.
            shaping = getattr(face, "layout_engine", None) == ImageFont.Layout.RAQM
            direction = "ltr" if shaping else None
            self._draw.text((x, y), run, font.colour, face, anchor="ls", direction=direction)
            x += face.getlength(run)

    def _spot(self, point: Spot) -> Spot:
        return point[0] * self._scale, point[1] * self._scale - self._top

    def _width(self, pen: Pen | None) -> int:
        return max(1, round(pen.width * self._scale)) if pen else 0

    def _corners(self, box: Box, pen: Pen | None) -> list[Spot]:
        """Pillow draws an outline inside a shape, and a pen has half its width outside."""
        half = pen.width / 2 if pen else 0
        corners = (box.left - half, box.top - half), (box.right + half, box.bottom + half)
        return [self._spot(corner) for corner in corners]


@lru_cache(maxsize=32)
def _font(path: str | None, size: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.truetype(path, size) if path else ImageFont.load_default(size)
