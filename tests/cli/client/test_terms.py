"""The form of a match's terms, and the host's last choices."""

import json
import random
import shutil

import pytest

from tests.support import ROOT
from toprench.cli.client.start.hosting import last_hosted, remember
from toprench.cli.client.start.terms import AtTable, TermsForm, games_on_offer
from toprench.cli.locale import Words
from toprench.protocol.games.registry import GAMES

LIMBO, PENTA, TOPRENCH = GAMES["limbo"], GAMES["penta"], GAMES["toprench"]


def form(game, picked, purpose="host", table=None):
    return TermsForm(game, purpose, picked, Words("en"), table)


@pytest.mark.parametrize("game", games_on_offer(2), ids=lambda game: game.name)
def test_any_picks_give_terms_that_can_be_played_or_say_why_not(game):
    rng = random.Random(0)
    names = ["players", "bots", "level", "clock", "hints", "phones", *game.option_names]
    values = [None, True, False, -1, 0, 1, 2, 4, 6, 12, 30, 10**30, "fan", "strong", "x"]
    for _ in range(30):
        filled = form(game, {name: rng.choice(values) for name in names})
        for field in filled.fields:
            assert repr(field.value) in map(repr, field.texts)
        if filled.problem:
            assert "make too few" in filled.problem
        else:
            terms = filled.terms()
            assert terms.players in game.match_seats() and 0 <= terms.bots <= terms.players - 2


def test_the_next_game_starts_from_the_table_and_toprench_asks_for_an_opponent():
    table = AtTable(3, 25, True, {b"b": "Ben", b"c": "Cris"})
    terms = form(PENTA, {}, "next", table).terms()
    assert (terms.players, terms.clock, terms.hints, terms.against) == (3, 25, True, None)
    terms = form(TOPRENCH, {"against": b"c".hex()}, "next", table).terms()
    assert (terms.players, terms.against) == (2, b"c")


def test_each_game_keeps_its_options_and_all_share_the_table(tmp_path):
    remember(tmp_path, form(LIMBO, {"players": 4, "hints": True, "limbo-shape": "any", "games": 2}))
    remember(tmp_path, form(TOPRENCH, last_hosted(tmp_path).picked(TOPRENCH) | {"clock": 60}))
    last = last_hosted(tmp_path)
    assert last.game == "toprench"
    assert last.picked(PENTA) == {"players": 4, "hints": True, "clock": 60}
    assert last.picked(LIMBO) == last.picked(PENTA) | {"limbo-shape": "any", "games": 2}


def test_the_choices_of_format_1(tmp_path):
    home = shutil.copytree(ROOT / "tests/samples/hosting-1", tmp_path / "home")
    stored = (home / "hosting.json").read_bytes()
    filled = form(LIMBO, last_hosted(home).picked(LIMBO))
    options = LIMBO.configure({"colours": 7, "limbo-shape": "any"}, 4)
    assert filled.terms() == (LIMBO, options, 4, 1, "easy", None, True, False, True, None)
    remember(home, filled)
    assert json.loads((home / "hosting.json").read_bytes()) == json.loads(stored)


@pytest.mark.parametrize(
    "data", [b"", b"\xff", b"[" * 50_000, b'{"format": 1, "table": {"players": [3]}}']
)
def test_a_damaged_file_only_makes_the_form_start_afresh(tmp_path, data):
    (tmp_path / "hosting.json").write_bytes(data)
    assert last_hosted(tmp_path).picked(PENTA) == {}
    remember(tmp_path, form(PENTA, {"players": 3}))
    assert last_hosted(tmp_path).picked(PENTA) == {"players": 3}


def test_a_later_releases_file_is_left_alone(tmp_path):
    (path := tmp_path / "hosting.json").write_text(later := '{"format": 2, "table": []}')
    remember(tmp_path, form(PENTA, {"players": 3}))
    assert path.read_text() == later and last_hosted(tmp_path).game is None
