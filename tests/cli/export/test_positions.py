"""A position is drawn from a view alone, and shows what that view may see."""

from xml.etree import ElementTree

import pytest

from tests.support import Match
from toprench.cli.export.appearance import Appearance
from toprench.cli.export.palette import PALETTES
from toprench.cli.export.web.figures import Figures
from toprench.cli.export.web.markup import Element, html_of
from toprench.cli.export.web.positions import Positions
from toprench.cli.locale import Words
from toprench.cli.text.colours import write_places
from toprench.cli.text.notation import write_tiles
from toprench.cli.text.places import places_of

EN = Words("en")


def drawn(view, shape="line"):
    figures = Figures(Appearance(PALETTES["autumn"], shape, letters=False), EN)
    html = html_of(Positions(figures, ["Ana", "<b>Ben"], EN).of(view))
    assert "<use" not in html and "<b>" not in html
    return ElementTree.fromstring(f"<div>{html}</div>")


def labels(root, seat, row):
    figures = root.findall(f".//*[@data-seat='{seat}']/*[@class='row {row}']/svg")
    return [figure.get("aria-label") for figure in figures]


def test_a_seat_sees_its_own_hand_and_an_onlooker_none():
    match = Match("penta", colours=4).until("move")
    view = match.players[1].view()
    root, hidden = drawn(view), ["a hidden tile"] * 5
    assert labels(root, 1, "hand") == [write_tiles([tile]) for tile in view.hand] != []
    assert labels(root, 0, "hand") == labels(drawn(match.referee.view()), 1, "hand") == hidden
    assert len(root.findall(".//*[@data-tile]")) == len(view.game.table.placed) == 1


@pytest.mark.parametrize("shape", ["line", "circle"])
def test_a_seat_sees_its_own_secret_alone(shape):
    view = Match("toprench").until("guess").players[0].view()
    root = drawn(view, shape)
    assert labels(root, 1, "secret") == [write_places(view.secret.order, EN)]
    assert labels(root, 0, "secret") == [write_places([None] * 10, EN)]
    assert {figure.get("class") for figure in root.iter("svg")} == {shape}


def test_text_and_attributes_are_escaped():
    text = '"><script>&'
    element = ElementTree.fromstring(html_of([Element("p", {"title": text, "id": None}, text)]))
    assert (element.attrib, element.text) == ({"title": text}, text)


@pytest.mark.parametrize(
    ("totals", "aim", "winners", "out", "places"),
    [
        ((5, 17, 12), 1, (1,), None, [(1, 1), (2, 2), (3, 0)]),
        ((5, 17, 12), -1, (0,), None, [(1, 0), (2, 2), (3, 1)]),
        ((9, 2, 9), 1, (0, 2), None, [(1, 0), (1, 2), (3, 1)]),
        ((9, 2), 1, (1,), 0, [(1, 1), (2, 0)]),
        ((9, 2, 4), 1, (), 0, [(None, 2), (None, 1), (None, 0)]),
    ],
)
def test_places(totals, aim, winners, out, places):
    found = places_of(totals, aim, winners=winners, out=out)
    assert found == [(place, seat, totals[seat]) for place, seat in places]
