"""Entering a continuation: once, and only while the old match still has the carried score."""

import random
import shutil

import pytest

from tests.peer.store.homes import stored
from toprench.peer import PeerError
from toprench.peer.staging.staged_match import NAMES, StagedMatch
from toprench.peer.store.continuing import enter_continuation
from toprench.peer.store.home import Home
from toprench.peer.store.open_match import OpenMatch
from toprench.peer.store.resigning import take_resignation


@pytest.fixture
def old(monkeypatch):
    match = StagedMatch("guerra", {"colours": 3, "games": 2}, random.Random(0), names=NAMES[:4])
    monkeypatch.setattr(Home, "identity", lambda home: match.identities[0])
    return match.until("move")


def continued_by(folder, match):
    return Home(folder).find(match.header.match_id.hex())[0].notes.continued_by


@pytest.mark.parametrize("since", ["nothing", "restored", "deleted"])
def test_a_seat_enters_one_continuation(tmp_path, old, since):
    home = tmp_path / "home"
    stored(home, old)
    shutil.copytree(home, tmp_path / "backup")
    first, second = old.continued([0, 1, 2]).header, old.continued([0, 3]).header
    enter_continuation(Home(home), first)
    if since != "nothing":
        shutil.rmtree(home)
    if since == "restored":
        shutil.copytree(tmp_path / "backup", home)
    with pytest.raises(PeerError, match="match-continued"):
        enter_continuation(Home(home), second)
    enter_continuation(Home(home), first)
    if since != "deleted":
        assert continued_by(home, old) == first.match_id.hex()


def test_a_restored_home_finds_the_old_match_closed(tmp_path, old):
    stored(tmp_path / "home", old)
    backup = shutil.copytree(tmp_path / "home", tmp_path / "backup")
    new = old.continued([0, 1]).header
    enter_continuation(Home(tmp_path / "home"), new)
    with pytest.raises(PeerError, match="match-continued"):
        OpenMatch(Home(backup).find(None)[0], old.identities[0])
    assert continued_by(backup, old) == new.match_id.hex()


@pytest.mark.parametrize("change", ["game decided", "seat resigned", "own entries lost"])
def test_a_match_that_has_moved_on_is_not_closed(tmp_path, old, change):
    saved = stored(tmp_path, old)
    earlier = OpenMatch(saved, old.identities[0])
    earlier.close()
    new = old.continued([0, 1, 2]).header
    if change == "game decided":
        saved.record.write_bytes(old.until("key").record())
    elif change == "seat resigned":
        take_resignation(Home(tmp_path), saved, old.resignation(2))
    else:
        saved.record.write_bytes(old.record(count=1))
    with pytest.raises(PeerError, match="moved-on"):
        enter_continuation(Home(tmp_path), new, earlier)
    assert continued_by(tmp_path, old) is None


def test_a_record_that_was_just_open_is_not_verified_again(tmp_path, old, monkeypatch):
    earlier = OpenMatch(stored(tmp_path, old), old.identities[0])
    earlier.close()
    monkeypatch.delattr(OpenMatch, "_open")
    new = old.continued([0, 1]).header
    enter_continuation(Home(tmp_path), new, earlier)
    assert continued_by(tmp_path, old) == new.match_id.hex()


def test_the_match_before_one_that_stopped_in_its_coin_flip_is_closed_too(tmp_path, old):
    middle = old.continued([0, 1, 2]).until("coin-open")
    last = middle.continued([0, 1])
    for match in old, middle:
        stored(tmp_path, match)
    enter_continuation(Home(tmp_path), last.header)
    assert continued_by(tmp_path, old) == middle.header.match_id.hex()
    assert continued_by(tmp_path, middle) == last.header.match_id.hex()
