"""The PDFs, read back from their drawing operators."""

import math
import re
import zlib
from collections import Counter

import pytest

from toprench.cli.export.geometry import Grid, between, incentre, inside
from toprench.cli.export.palette import PALETTES, TOPRENCH_COLOURS
from toprench.cli.export.pdf import PAPERS
from toprench.cli.export.sheets import work_area
from toprench.cli.export.tile_sheets import TILE_SIDE, board_sheets, board_windows, tile_sheets
from toprench.cli.export.toprench_sheets import toprench_sheets
from toprench.cli.locale import LANGUAGES, Words
from toprench.protocol.games.tiles import all_tiles, board_cells

EN = Words("en")
AUTUMN = PALETTES["autumn"]


def pages_of(pdf):
    data = pdf.data()
    assert b"/Subtype /Image" not in data
    streams = re.findall(rb"stream\n(.*?)\nendstream", data, re.S)
    assert len(streams) == pdf.pages
    return [zlib.decompress(stream).decode("latin-1") for stream in streams]


def shapes(page):
    """Each path's fill, and its points in millimetres with y growing upward."""
    for group in re.findall(r"^q(?: /GS\d+ gs)?$(.*?)^Q$", page, re.S | re.M):
        fill = re.search(r"([\d.]+) ([\d.]+) ([\d.]+) rg", group)
        colour = fill and tuple(round(255 * float(part)) for part in fill.groups())
        for path in re.split(r"(?<=\s)[SfB]\s", group):
            found = re.findall(r"(-?[\d.]+) (-?[\d.]+) [ml]\b", path)
            if found:
                yield colour, [(float(x) * 25.4 / 72, float(y) * 25.4 / 72) for x, y in found]


def tiles_on(page):
    """Each tile as someone would read it who cut it out and held it point up."""
    tiles = []
    for colour, points in shapes(page):
        if len(points) != 3:
            continue
        if all(abs(math.dist(points[at], points[at - 1]) - TILE_SIDE) < 0.05 for at in range(3)):
            tiles.append([AUTUMN.index(colour)] * 2)
        else:
            (x0, y0), (x1, y1), (x2, y2) = points
            on_right = (x1 - x0) * (y2 - y0) - (y1 - y0) * (x2 - x0) > 0
            tiles[-1][on_right] = AUTUMN.index(colour)
    return [tuple(tile) for tile in tiles]


@pytest.mark.parametrize(
    ("paper", "colours", "pages"), [("a4", 9, 5), ("letter", 9, 5), ("a4", 3, 1), ("letter", 12, 8)]
)
def test_every_tile_is_printed_once_at_its_size(paper, colours, pages):
    printed = pages_of(tile_sheets(colours, AUTUMN[:colours], paper, EN, letters=False))
    assert len(printed) == pages
    assert sorted(tile for page in printed for tile in tiles_on(page)) == list(all_tiles(colours))
    assert all("photo paper or thick card" in page for page in printed)


def test_every_side_has_cut_marks_and_no_mark_is_on_a_tile():
    for page in pages_of(tile_sheets(9, AUTUMN[:9], "a4", EN, letters=False))[-2:]:
        paths = [points for _, points in shapes(page)]
        marks = [p for p in paths if len(p) == 2 and abs(math.dist(*p) - 4) < 0.05]
        whole = [p for p in paths if len(p) == 3 and math.dist(p[0], p[1]) > TILE_SIDE - 1]
        assert whole
        for tile in whole:
            assert not any(
                inside(between(*m), [between(c, incentre(tile), 0.01) for c in tile]) for m in marks
            )
            for at in range(3):
                (x0, y0), (x1, y1) = tile[at], tile[at - 1]
                off = [
                    max(abs((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)) for x, y in m)
                    for m in marks
                ]
                assert sum(gap / TILE_SIDE < 0.1 for gap in off) == 2


@pytest.mark.parametrize("letters", [False, True])
def test_the_template_has_no_colour(letters):
    printed = pages_of(tile_sheets(9, None, "a4", EN, letters=letters))
    assert len(printed) == 5
    assert not [p for page in printed for _, p in shapes(page) if len(p) > 2]
    found = Counter(re.findall(r"\(([A-L])\) Tj", "".join(printed)))
    assert found == dict.fromkeys("ABCDEFGHI" if letters else "", 17)


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("side", range(2, 13))
def test_the_sheets_of_a_board_cover_it_without_overlap(paper, side):
    area = work_area(paper, landscape=side % 2 == 0)
    windows = board_windows(side, area).values()
    assert all(w.width <= area.width and w.height <= area.height for w in windows)
    corners = {point for cell in board_cells(side) for point in Grid(TILE_SIDE).corners(cell)}
    for x, y in ((x + 0.01, y + 0.01) for x, y in corners):
        assert sum(w.left <= x < w.right and w.top <= y < w.bottom for w in windows) == 1


def test_board_sheets_name_their_neighbours_and_have_cells_of_tile_size():
    printed = pages_of(board_sheets(3, "a4", EN))
    named = [set(re.findall(r"\(([A-Z]\d)\) Tj", page)) for page in printed]
    assert named == [{"B1", "A2"}, {"A1", "B2"}, {"A1", "B2"}, {"B1", "A2"}]
    sides = [math.dist(*p[:2]) for page in printed for _, p in shapes(page) if len(p) == 3]
    assert sides and sides == pytest.approx([TILE_SIDE] * len(sides), abs=0.05)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("shape", ["line", "circle"])
@pytest.mark.parametrize("paper", PAPERS)
def test_each_toprench_player_has_boards_and_two_sets_of_pieces(paper, shape, language):
    words = Words(language)
    printed = pages_of(toprench_sheets(shape, paper, words, blank=False))
    assert len(printed) == 2
    height, width = PAPERS[paper]
    for page in printed:
        fills = Counter(colour for colour, points in shapes(page) if len(points) == 4)
        assert [fills[colour] for colour in TOPRENCH_COLOURS] == [2] * 10
        assert page.count(f"({words('paper.score')}) Tj") == page.count("(10) Tj") == 2
        assert all(8 < x < width - 8 and 8 < y < height - 8 for _, p in shapes(page) for x, y in p)
