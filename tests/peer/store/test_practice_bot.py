"""A saved practice match whose bot has a home folder of its own opens with a local bot."""

import shutil

import pytest

from tests.support import ROOT
from toprench.peer import PeerError
from toprench.peer.store.home import Home
from toprench.peer.store.notes import Route
from toprench.peer.store.open_match import OpenMatch

SAMPLES = [("home-1", "aca54e3a"), ("home-2", "c39cf351"), ("homes-e95174d/Ana", "dc6a0e0d")]


@pytest.fixture(params=SAMPLES, ids=dict(SAMPLES))
def sample(request, tmp_path):
    folder, name = request.param
    home = Home(shutil.copytree(ROOT / "tests/samples" / folder, tmp_path / "home"))
    return home, home.find(name)[0]


def reopened(home, saved):
    opened = OpenMatch(home.load(saved.record.stem), home.identity())
    opened.close()
    return opened


def test_it_has_both_players_and_needs_no_network(sample):
    home, saved = sample
    level = saved.notes.level
    assert level in saved.header.seats[1].name
    for _ in ("as it was stored", "in the present format"):
        opened = reopened(home, saved)
        assert list(opened.replica.players) == [0, 1]
        assert {notice.kind for notice in opened.notices} <= {"no-second-copy"}
        notes = opened.notes
        assert (notes.bots, notes.guests, notes.route) == ({1: level}, {}, Route(level=level))
        opened.save_notes()


def test_a_lost_record_comes_back_whole_from_both_journals(sample):
    home, saved = sample
    whole = saved.record.read_bytes()
    saved.record.unlink()
    reopened(home, saved)
    assert saved.record.read_bytes().startswith(whole)


def test_without_the_bots_folder_it_says_so(sample):
    home, saved = sample
    shutil.rmtree(home.path / "practice")
    with pytest.raises(PeerError, match="bot-gone"):
        reopened(home, saved)
