"""The worked examples of new games in docs/library.md."""

import ast
import random
import re
import runpy

import pytest

from tests.protocol.games.checker import check_tile_game
from tests.protocol.games.staging import place, play, refusal, stacked
from tests.support import ROOT, Match, verdict_of
from toprench import protocol
from toprench.peer.bots import make_bot
from toprench.protocol import GAMES, Outcome, Reason, events
from toprench.protocol.crypto.group import G
from toprench.protocol.match.moves import encode_move

EXAMPLE = ROOT / "docs" / "examples" / "trail.py"
PAGE = (ROOT / "docs" / "library.md").read_text("utf-8")


@pytest.fixture
def trail():
    yield runpy.run_path(str(EXAMPLE))["Trail"]
    del GAMES["trail"]


def test_the_example_needs_only_public_names():
    nodes = list(ast.walk(ast.parse(EXAMPLE.read_text("utf-8"))))
    imports = {n.module: n.names for n in nodes if isinstance(n, ast.ImportFrom | ast.Import)}
    assert set(imports) == {"collections.abc", "toprench.protocol"}
    assert {alias.name for alias in imports["toprench.protocol"]} <= set(protocol.__all__)


@pytest.mark.parametrize("name", ["penta", "trail"])
def test_the_page_tries_rules_without_proofs(trail, capsys, name):
    (block,) = re.findall(r"(?s)```python\n(.*?)```", PAGE)
    exec(block.replace('"penta"', repr(name)), {})
    assert capsys.readouterr().out.startswith("GameOver(winners=")


@pytest.mark.parametrize("seats", [2, 6])
def test_it_passes_the_checks_of_every_game(trail, seats):
    check_tile_game(trail, {"colours": 6}, seats, seed=0)


def test_a_tile_follows_the_last_until_somebody_draws(trail):
    simulation = stacked("trail", ["BC HH HI IH", "AD GG GF FG"], "AB II")
    play(simulation, place("BC", 1, 0, 0))
    assert refusal(simulation, "place AD") is Reason.BAD_CELL
    play(simulation, "draw", "draw", "place AD")
    assert [len(hand) for hand in simulation.game.hands] == [4, 4]


def test_bots_play_it_with_proofs_and_the_record_verifies(trail, monkeypatch):
    match, bot = Match("trail", seed=1, colours=5), make_bot("strong", random.Random(1))
    match.choice = lambda player: bot(player.view())
    record = match.until().record()
    proofs = {event.what for event in match.events[0] if isinstance(event, events.Proved)}
    assert proofs == {"coin", "key", "shuffle", "deal", "tile", "no-fit"}
    verdict = verdict_of(record)
    assert (verdict.outcome, verdict.head) == (Outcome.VALID, match.referee.head)
    with monkeypatch.context() as patch:
        patch.delitem(GAMES, "trail")
        assert verdict_of(record).outcome is Outcome.UNSUPPORTED


def test_drawing_while_holding_a_tile_that_follows_is_caught(trail):
    match = Match("trail", seed=1, colours=5).until("move")
    seat = match.referee.due.seat
    assert match.players[seat].view().moves()[0].verb == "place"
    lie = {"move": encode_move(protocol.Move("draw")), "slots": [], "shows": b"", "lacks": b""}
    masks = [G] * 4
    match.entries.append(match.sign({**match.honest_body(), **lie, "masks": masks}))
    verdict = verdict_of(match.record())
    assert (verdict.outcome, verdict.reason) == (Outcome.CHEATED, Reason.TILE_FITS)
    assert verdict.seat == seat


@pytest.fixture
def parcel():
    yield runpy.run_path(str(EXAMPLE.with_name("parcel.py")))["Parcel"]
    del GAMES["parcel"]


def test_at_a_table_only_giver_and_receiver_see_the_gift_of_the_second_example(parcel):
    match = Match("parcel", seed=1, seats=3, colours=3).until()
    assert verdict_of(match.record()).outcome is Outcome.VALID
    for viewer in range(3):
        gifts = [event for event in match.events[viewer] if isinstance(event, events.Gave)]
        assert len(gifts) == 3
        for gift in gifts:
            assert (gift.tile is not None) == (viewer in (gift.seat, gift.to))
