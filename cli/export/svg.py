"""A picture as SVG."""

from collections.abc import Iterable, Mapping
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

# The colours that a page's stylesheet sets, each with the name of its CSS variable.
Themed = Mapping[RGB, str]

_SANS = "'Segoe UI', 'Helvetica Neue', Arial, sans-serif"


def as_svg(picture: Picture) -> bytes:
    size = f'width="{_number(picture.width)}" height="{_number(picture.y)}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="{view_box(picture)}" '
        f'role="img" '
        f'font-family="{_SANS}" stroke-linejoin="round" stroke-linecap="round">',
        f"<title>{escape(picture.title)}</title>",
        f'<rect {size} fill="{to_hex(PAPER)}"/>',
        *(_element(shape, {}) for shape in picture.shapes),
        "</svg>\n",
    ]
    return "\n".join(lines).encode()


def view_box(picture: Picture) -> str:
    return f"0 0 {_number(picture.width)} {_number(picture.y)}"


def svg_elements(shapes: Iterable[Drawn], themed: Themed) -> str:
    return "".join(_element(shape, themed) for shape in shapes)


def _element(shape: Drawn, themed: Themed) -> str:
    match shape:
        case Polygon(points, fill, pen):
            corners = " ".join(map(_point, points))
            return f'<polygon points="{corners}"{_paint(fill, pen, themed)}/>'
        case Strokes(segments, pen):
            path = "".join(f"M{_point(start)}L{_point(end)}" for start, end in segments)
            return f'<path d="{path}"{_paint(None, pen, themed)}/>'
        case Disc(centre, radius, fill, pen):
            x, y = map(_number, centre)
            place = f'cx="{x}" cy="{y}" r="{_number(radius)}"'
            return f"<circle {place}{_paint(fill, pen, themed)}/>"
        case RoundedBox(box, radius, fill, pen):
            x, y, width, height = map(_number, box)
            place = f'x="{x}" y="{y}" width="{width}" height="{height}" rx="{_number(radius)}"'
            return f"<rect {place}{_paint(fill, pen, themed)}/>"
        case Lettering():
            return _text(shape, themed)


def _text(lettering: Lettering, themed: Themed) -> str:
    (x, y), text, font = lettering
    style = f'font-size="{_number(font.size)}" fill="{_colour(font.colour, themed)}"'
    if font.align != "start":
        style += f' text-anchor="{font.align}"'
    if font.bold:
        style += ' font-weight="bold"'
    place = f'x="{_number(x)}" y="{_number(y + BASELINE * font.size)}"'
    return f"<text {place} {style}>{escape(text)}</text>"


def _paint(fill: RGB | None, pen: Pen | None, themed: Themed) -> str:
    style = f' fill="{_colour(fill, themed) if fill else "none"}"'
    if pen:
        style += f' stroke="{_colour(pen.colour, themed)}" stroke-width="{_number(pen.width)}"'
        if pen.dash:
            style += f' stroke-dasharray="{_number(pen.dash)}"'
        if pen.opacity < 1:
            style += f' stroke-opacity="{pen.opacity}"'
    return style


def _colour(colour: RGB, themed: Themed) -> str:
    return f"var({themed[colour]})" if colour in themed else to_hex(colour)


def _number(value: float) -> str:
    return f"{round(value, 1) + 0:.1f}".removesuffix(".0")


def _point(point: Spot) -> str:
    return ",".join(map(_number, point))
