"""Files of a home folder that have been moved, deleted or replaced."""

import shutil

import pytest

from tests.peer.store.homes import stored
from tests.support import Match
from toprench.peer import PeerError
from toprench.peer.store.home import Home
from toprench.peer.store.lifecycle import abandon
from toprench.peer.store.notes import Notes
from toprench.peer.store.open_match import OpenMatch
from toprench.protocol import GAMES, Header, Seat


@pytest.fixture(scope="module")
def solitaire():
    match = Match("solitaire", colours=4)
    for _ in range(6):
        match.step()
    return match


def test_an_open_match_without_its_record_is_found_by_every_name(tmp_path, solitaire):
    saved = stored(tmp_path, solitaire)
    moved = saved.record.rename(tmp_path / "moved.toprench")
    for _ in ("with the index", "without it"):
        assert Home(tmp_path).matches()[0][0].header == solitaire.header
        for name in (None, saved.id, solitaire.header.match_id.hex(), str(moved)):
            assert Home(tmp_path).find(name)[0].record == saved.record
        (tmp_path / "matches.index").unlink()


def test_a_closed_match_goes_with_its_record(tmp_path, solitaire):
    saved = stored(tmp_path, solitaire)
    saved.record.unlink()
    assert abandon(Home(tmp_path), saved.id) == {saved.record: True}
    assert Home(tmp_path).matches() == ([], [])
    (tmp_path / "matches.index").unlink()
    assert Home(tmp_path).matches() == ([], [])


def test_an_open_match_with_only_its_notes_names_the_record(tmp_path, solitaire):
    saved = stored(tmp_path, solitaire)
    saved.record.unlink()
    saved.journal.unlink()
    with pytest.raises(PeerError, match="cannot-read") as refusal:
        Home(tmp_path).find(None)
    assert refusal.value.details["path"] == saved.record


def test_notes_that_never_had_a_record_are_no_match(tmp_path):
    Notes(0, bytes(32), b"", match_id=bytes(32)).write(Home(tmp_path).paths("crashed")[1])
    assert Home(tmp_path).matches() == ([], [])


def test_a_lost_key_is_known_until_it_is_back_or_the_new_one_has_played(tmp_path, solitaire):
    home = Home(tmp_path)

    def play():
        seats = [Seat("Ana", home.identity().key, bytes(32))]
        header = Header.create(GAMES["solitaire"], solitaire.header.options, seats)
        OpenMatch.create(home, home.identity(), header, Notes(0, bytes(32), b"")).close()

    assert not home.has_lost_key()
    play()
    stored(tmp_path, solitaire, seat=None)
    assert not home.has_lost_key()
    kept = home.identity_file.rename(tmp_path / "kept")
    # Any command may have made the new key, long before anything is played.
    home.identity()
    assert Home(tmp_path).has_lost_key()
    shutil.copy(kept, home.identity_file)
    assert not home.has_lost_key()
    home.identity_file.unlink()
    assert home.has_lost_key()
    play()
    assert not home.has_lost_key()
