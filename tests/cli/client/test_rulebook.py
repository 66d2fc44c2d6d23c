import re
import runpy

import pytest

from tests.support import ROOT
from toprench.cli.client.play.rulebook import PICTURE_COLOURS, rules_text
from toprench.cli.export import examples
from toprench.cli.locale import LANGUAGES, Words
from toprench.protocol import GAMES, Tile

PUBLISHED = ["toprench", "basic", "solitaire", "penta", "tabu", "guerra", "limbo"]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", PUBLISHED)
def test_each_game_has_a_picture_credit_rulings_and_its_options(game, language):
    words = Words(language)
    lines = rules_text(game, words, 78)
    text = " ".join(lines)
    assert words(f"names.game.{game}") in lines
    assert ("Mike Resnick" if game == "toprench" else "cosasquequierocontar-fbm") in text
    assert "* " + words("rules.ruling", text="") in text
    assert ("| . | . |" if game == "toprench" else "+-----------+") in text
    assert all(f"--{option}" in text for option in GAMES[game].option_names)
    assert all(line.isascii() for line in lines if "+" in line or "\\" in line)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("width", [20, 39, 60, 78])
def test_lines_fit_and_pictures_stay_whole(language, width):
    def corners(width):
        return "".join(rules_text(None, Words(language), width)).count("+")

    lines = rules_text(None, Words(language), width)
    assert all(len(line) <= width and line.isprintable() for line in lines)
    assert width < 39 or corners(width) == corners(200)


def test_a_game_without_a_section_gets_the_common_rules():
    assert "Tonomi: the tiles" in rules_text("invented", Words("en"), 78)


def test_the_captions_tell_the_truth():
    penta = examples.FIGURES["penta"]
    fitting = penta["table"].fitting()
    assert [penta[name] in fitting for name in ("fits", "fits-too", "no-fit")] == [
        True,
        True,
        False,
    ]
    fan = examples.FIGURES["limbos"]["fan"]
    assert set.intersection(*(set(cell.corners()) for cell in fan.placed))
    assert [(g.hits, g.gold) for g in examples.GUESSES] == [(0, False), (4, False), (5, True)]
    for figures in examples.FIGURES.values():
        for shown in figures.values():
            tiles = [shown] if isinstance(shown, Tile) else shown.tiles()
            assert len(set(tiles)) == len(tiles)
            assert max(map(max, tiles)) < PICTURE_COLOURS


def test_the_pictures_in_the_docs_are_current_and_all_used():
    drawn = runpy.run_path(str(ROOT / "scripts" / "rule_pictures.py"))["pictures"]()
    folder = ROOT / "docs" / "pictures"
    assert {path.name: path.read_bytes() for path in folder.glob("rules-*.svg")} == drawn
    pages = "".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
    assert set(re.findall(r"pictures/(rules-[\w-]+\.svg)", pages)) == set(drawn)
