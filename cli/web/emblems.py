"""A small picture for each game, and a frieze, made of tiles that obey the rules."""

from collections.abc import Sequence

from markupsafe import Markup

from toprench.cli.export.appearance import Appearance
from toprench.cli.export.canvas import Pen
from toprench.cli.export.examples import FIGURES, SECRET, mosaic, placements_of
from toprench.cli.export.geometry import ring
from toprench.cli.export.palette import TOPRENCH_COLOURS
from toprench.cli.export.picture import Picture
from toprench.cli.export.rgb import RGB
from toprench.cli.export.svg import svg_elements, view_box
from toprench.cli.export.web.figures import Figures
from toprench.cli.export.web.markup import Element, html_of
from toprench.cli.locale import Words
from toprench.protocol.games.tiles import ORIGIN, Cell, Placement, Tile

# How many colours the emblems use.
COLOURS = 9

_RIM: RGB = (140, 130, 116)
_SHAPES = {
    "penta": ((1, 0), (-1, 0), (0, 1), (1, 1)),
    "basic": ((1, 0), (-1, 0), (0, 1), (1, 1), (-1, 1), (2, 0), (-2, 0), (2, 1), (-2, 1)),
    "solitaire": ((1, 0), (-1, 0), (1, -1), (-1, -1), (0, 1)),
    "frieze": tuple((side * x, 0) for x in range(1, 6) for side in (1, -1)),
}
_ANY_GAME = ((1, 0), (-1, 0), (0, 1))


def emblem(game: str, palette: Sequence[RGB], words: Words) -> str:
    """SVG that is only an ornament."""
    if game == "toprench":
        return _ornament(_pieces())
    figures = Figures(Appearance(palette, "line", letters=False), words)
    return _ornament(figures.tiles(_placements(game)))


def frieze(palette: Sequence[RGB], words: Words) -> str:
    return emblem("frieze", palette, words)


def _placements(game: str) -> tuple[Placement, ...]:
    if game == "tabu":
        return (Placement(Tile(0, 0), ORIGIN, 0),)
    if game == "guerra":
        return Placement(Tile(1, 5), ORIGIN, 0), Placement(Tile(5, 6), Cell(2, 0), 0)
    cells = tuple(Cell(x, y) for x, y in _SHAPES.get(game, _ANY_GAME))
    table = FIGURES["limbos"]["fan"] if game == "limbo" else mosaic(cells, sum(game.encode()))
    return placements_of(table)


def _pieces() -> Element:
    picture = Picture(100)
    picture.y = 100
    for centre, colour in zip(ring((50, 50), 37), SECRET.order, strict=True):
        picture.circle(centre, 10.5, TOPRENCH_COLOURS[colour], Pen(_RIM, 1))
    return Element("svg", {"viewBox": view_box(picture)}, Markup(svg_elements(picture.shapes, {})))


def _ornament(figure: Element) -> str:
    attributes = {"class": "tiles", "viewBox": figure.attributes["viewBox"], "aria-hidden": "true"}
    return str(html_of([figure._replace(attributes=attributes)]))
