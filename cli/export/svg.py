"""A picture as SVG."""

from collections.abc import Iterable
from html import escape

from toprench.cli.export.canvas import Pen
from toprench.cli.export.geometry import Spot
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
from toprench.cli.export.rgb import RGB, to_hex

_SANS = "'Segoe UI', 'Helvetica Neue', Arial, sans-serif"


def as_svg(picture: Picture) -> bytes:
    size = f'width="{_number(picture.width)}" height="{_number(picture.y)}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} {view_box(picture)} role="img" '
        f'font-family="{_SANS}" stroke-linejoin="round" stroke-linecap="round">',
        f"<title>{escape(picture.title)}</title>",
        f'<rect {size} fill="{to_hex(PAPER)}"/>',
        *map(_element, picture.shapes),
        "</svg>\n",
    ]
    return "\n".join(lines).encode()


def view_box(picture: Picture) -> str:
    return f'viewBox="0 0 {_number(picture.width)} {_number(picture.y)}"'


def svg_elements(shapes: Iterable[Drawn]) -> str:
    return "".join(map(_element, shapes))


def _element(shape: Drawn) -> str:
    match shape:
        case Polygon(points, fill, pen):
            return f'<polygon points="{" ".join(map(_point, points))}"{_paint(fill, pen)}/>'
        case Strokes(segments, pen):
            path = "".join(f"M{_point(start)}L{_point(end)}" for start, end in segments)
            return f'<path d="{path}"{_paint(None, pen)}/>'
        case Disc(centre, radius, fill, pen):
            x, y = map(_number, centre)
            return f'<circle cx="{x}" cy="{y}" r="{_number(radius)}"{_paint(fill, pen)}/>'
        case RoundedBox(box, radius, fill, pen):
            x, y, width, height = map(_number, box)
            place = f'x="{x}" y="{y}" width="{width}" height="{height}" rx="{_number(radius)}"'
            return f"<rect {place}{_paint(fill, pen)}/>"
        case Lettering():
            return _text(shape)


def _text(lettering: Lettering) -> str:
    (x, y), text, font = lettering
    style = f'font-size="{_number(font.size)}" fill="{to_hex(font.colour)}"'
    if font.align != "start":
        style += f' text-anchor="{font.align}"'
    if font.bold:
        style += ' font-weight="bold"'
    place = f'x="{_number(x)}" y="{_number(y + BASELINE * font.size)}"'
    return f"<text {place} {style}>{escape(text)}</text>"


def _paint(fill: RGB | None, pen: Pen | None) -> str:
    style = f' fill="{to_hex(fill) if fill else "none"}"'
    if pen:
        style += f' stroke="{to_hex(pen.colour)}" stroke-width="{_number(pen.width)}"'
        if pen.dash:
            style += f' stroke-dasharray="{_number(pen.dash)}"'
        if pen.opacity < 1:
            style += f' stroke-opacity="{pen.opacity}"'
    return style


def _number(value: float) -> str:
    return f"{round(value, 1) + 0:.1f}".removesuffix(".0")


def _point(point: Spot) -> str:
    return ",".join(map(_number, point))
