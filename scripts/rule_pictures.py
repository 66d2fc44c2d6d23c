"""Draw the pictures of docs/rules.md: python scripts/rule_pictures.py"""

import random
from collections.abc import Mapping
from pathlib import Path

from toprench.cli.export import examples
from toprench.cli.export.canvas import INK, SOFT_INK, Font
from toprench.cli.export.geometry import Box, Grid
from toprench.cli.export.palette import DEFAULT_PALETTE, PALETTES, ink
from toprench.cli.export.picture import Picture
from toprench.cli.export.svg import as_svg
from toprench.cli.export.tile_picture import TilePicture
from toprench.cli.export.toprench_picture import PieceBoard, ToprenchPicture
from toprench.cli.locale import Words
from toprench.cli.text.notation import letter
from toprench.protocol import GAMES, Placement, Simulation, Table, Tile, TileGame
from toprench.protocol.games.tiles import ORIGIN

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "pictures"
WORDS = Words("en")
PALETTE = PALETTES[DEFAULT_PALETTE]
CAPTION = Font(15, INK, "middle")
WIDTH = 720
SIDE = 120


def figures(shown: Mapping[str, Tile | Table]) -> Picture:
    captions = [WORDS(f"rules.caption.{name}") for name in shown]
    groups = [
        {ORIGIN: Placement(item, ORIGIN, 0)} if isinstance(item, Tile) else item.placed
        for item in shown.values()
    ]
    picture = Picture(WIDTH, "; ".join(captions))
    tiles = TilePicture(picture, PALETTE, WORDS, letters=True)
    sizes = [Grid(SIDE).bounds(group) for group in groups]
    spare = (WIDTH - 30 - sum(size.width for size in sizes)) / len(sizes)
    height, left = max(size.height for size in sizes), 15.0
    for caption, group, size in zip(captions, groups, sizes, strict=True):
        x = left + (size.width + spare) / 2
        tiles.mosaic(group.values(), Grid.centred(group, SIDE, (x, 24 + height / 2)))
        end = picture.paragraph((x, height + 36), caption, CAPTION, size.width + spare - 16)
        picture.y = max(picture.y, end + 16)
        left += size.width + spare
    return picture


def toprench() -> Picture:
    picture = Picture(
        WIDTH, "A secret and three guesses on the line board, and the third on the circle"
    )
    line, circle = (ToprenchPicture(picture, shape, WORDS) for shape in ("line", "circle"))
    boards = [PieceBoard.of(*numbered) for numbered in enumerate(examples.GUESSES, 1)]
    label = Font(15, SOFT_INK)
    picture.text((30, 28), "The secret", label)
    y = line.boards((30, 40), [PieceBoard("", examples.SECRET.order)], 400)
    picture.text((30, y + 18), "Three guesses, with their answers", label)
    picture.y = line.boards((30, y + 30), boards, 400) + 20
    picture.text((583, 28), "The third, on the circle", label._replace(align="middle"))
    circle.boards((490, 42), boards[-1:], 200)
    return picture


def basic_game() -> Picture:
    """Played at random, but always so as to leave as many tiles fitting as can be."""
    rng = random.Random(5)
    rules = GAMES["basic"]
    game = rules(rules.configure(), 2, 0)
    assert isinstance(game, TileGame)
    simulation = Simulation(game, rng.shuffle)
    while simulation.due is not None:
        moves = game.moves(())
        rng.shuffle(moves)
        simulation.choose(max(moves, key=lambda m: len(game.table.place(m.put[0]).fitting())))
    picture = Picture(WIDTH, "A finished basic game")
    picture.y = 36
    TilePicture(picture, PALETTE, WORDS, letters=False).table(game.table)
    return picture


def palettes() -> Picture:
    picture = Picture(WIDTH, "The named palettes")
    for row, (name, palette) in enumerate(PALETTES.items()):
        y = 42 + 54 * row
        picture.text((24, y), name, Font(17))
        for colour, rgb in enumerate(palette):
            centre = 136 + 49 * colour, y
            picture.box(Box.square(centre, 44), rgb, None)
            picture.text(centre, letter(colour), Font(17, ink(rgb), "middle", bold=True))
        picture.y = y + 42
    return picture


def pictures() -> dict[str, bytes]:
    drawn = {name: figures(shown) for name, shown in examples.FIGURES.items() if name != "mosaic"}
    drawn |= {"toprench": toprench(), "basic": basic_game(), "palettes": palettes()}
    return {f"rules-{name}.svg": as_svg(picture) for name, picture in drawn.items()}


if __name__ == "__main__":
    for name, data in pictures().items():
        (FOLDER / name).write_bytes(data)
