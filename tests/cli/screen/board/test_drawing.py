import random

import pytest

from toprench.cli.export.palette import PALETTES, TOPRENCH_COLOURS
from toprench.cli.locale import Words
from toprench.cli.screen.board.tiles.camera import Area, Camera
from toprench.cli.screen.board.triangles import Lattice, spots
from toprench.cli.screen.ui.surface import Surface
from toprench.cli.screen.ui.theme import Theme
from toprench.cli.screen.ui.widgets import TextField
from toprench.cli.text.notation import letter
from toprench.protocol.games.tiles import ORIGIN, Cell, Placement, Table, Tile, all_tiles

AUTUMN = PALETTES["autumn"]


def surface(width, height=1, theme=None):
    return Surface(width, height, theme or Theme(), Words("en"))


@pytest.mark.parametrize("size", [3, 4, 6])
@pytest.mark.parametrize("up", [True, False])
@pytest.mark.parametrize("turn", range(3))
def test_the_slanting_sides_show_what_the_rules_say(size, up, turn):
    for side, number in ((1, 0 if up else 1), (-1, 2)):
        edge = [spot for spot in spots(size, up, turn) if spot.side == side]
        top_down = (edge[0].upper, edge[-1].lower)
        assert top_down[::side] == Tile(0, 1).side(number, turn)


@pytest.mark.parametrize("size", [1, 2, 3, 4, 6])
@pytest.mark.parametrize("theme", [Theme(), Theme(4), Theme(1), Theme(8, False, False)])
def test_every_half_on_a_table_has_its_letter(size, theme):
    rng, table = random.Random(size), Table(9, 3).place(Placement(Tile(0, 1), ORIGIN, 0))
    for _ in range(14):
        table = table.place(rng.choice(table.placements(set(all_tiles(9)) - set(table.tiles()))))
    s, cells = surface(80, 40, theme), list(table.placed)
    Lattice(s, 40, 20, size, theme.paints(AUTUMN)).tiles(table.placed, cells[-1], last=cells[-2:-1])
    letters = sorted(char for char in "".join(s.lines()) if char.isupper())
    assert letters == sorted(letter(colour) for tile in table.tiles() for colour in tile)


def test_a_tile_without_colour_is_filled_with_its_letters():
    s = surface(8, 4, Theme(1, False, False))
    placement = Placement(Tile(0, 1), Cell(0, 0), 0)
    Lattice(s, 4, 0, 4, s.theme.paints(AUTUMN)).tiles({ORIGIN: placement})
    assert s.lines() == ["   /\\   ", "  /ab\\  ", " /AabB\\ ", "/aaabbb\\"]


@pytest.mark.parametrize("depth", [4, 8, 24])
@pytest.mark.parametrize("colours", [*PALETTES.values(), TOPRENCH_COLOURS])
def test_colours_stay_apart_at_every_depth(depth, colours):
    paints = Theme(depth).paints(colours)
    assert len({paint.fill for paint in paints}) == len(colours)
    assert all(paint.fill != paint.ink for paint in paints)


@pytest.mark.parametrize(
    ("variables", "depth"),
    [
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor"}, 24),
        ({"TERM": "tmux-256color"}, 8),
        ({"TERM": "screen.xterm-256color", "COLORTERM": "truecolor", "STY": "7.pts-0"}, 8),
        ({"TERM": "xterm-256color", "WT_SESSION": "1", "STY": "7.pts-0"}, 8),
        ({"TERM": "screen", "COLORTERM": "truecolor"}, 4),
        ({"TERM": "screen-256color", "COLORTERM": "truecolor", "TMUX": "default"}, 24),
        ({"TERM": "xterm"}, 4),
        ({"TERM": "linux"}, 4),
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor", "NO_COLOR": "1"}, 1),
        ({"TERM": "xterm-256color", "NO_COLOR": ""}, 8),
    ],
)
def test_the_depth_follows_the_environment(monkeypatch, variables, depth):
    for name in ("COLORTERM", "NO_COLOR", "WT_SESSION", "STY", "TMUX"):
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert Theme.detect().depth == depth


def test_a_wide_character_is_never_cut_in_half():
    s = surface(7)
    s.put(0, 0, "李小龍龍")
    assert s.lines() == ["李小龍 "]
    s.put(1, 0, "ab")
    assert s.lines() == [" ab 龍 "]
    s.part(5, 0, 2, 1, "felt")
    assert s.lines() == [" ab    "]
    assert s.fit("李小龍", 5) == "李小…"
    assert s.wrap("你好你好你 好", 4) == ["你好", "你好", "你", "好"]


def test_no_control_character_is_drawn():
    s = surface(8)
    s.put(0, 0, "a\x1b[2J\x9b\u202eb")
    assert s.lines() == ["a [2J  b"]


def test_a_click_after_wide_characters_lands_on_what_is_seen():
    s = surface(10)
    s.put(s.put(0, 0, "李小"), 0, "x", click=print)
    assert [s.click_at(index, 0) for index in range(4)] == [None, None, print, None]


def test_a_field_edits_and_stays_within_its_bytes():
    field = TextField(most=8)
    field.insert("ab\x1b\u202e\ncd")
    for name in ("left", "backspace", "home", "ñ", "end", "李", "李"):
        assert field.press(name)
    assert field.text == "ñab d"
    assert not field.press("enter")


def test_the_camera_follows_play_but_leaves_a_scrolled_view_alone():
    camera, whole = Camera(), Area(-100, -40, 100, 40)
    far = Area(80, 30, 88, 34)
    camera.aim(50, 16, 4, whole, [far])
    assert camera.x <= far.left < far.right <= camera.x + 50
    assert camera.y <= far.top < far.bottom <= camera.y + 16
    camera.scroll(-9, 0)
    scrolled = camera.x
    camera.aim(50, 16, 4, whole, [far])
    assert camera.x == scrolled
