"""Each file of a home folder has a limit, and new folders are synced."""

import os
import sys

import pytest

from tests.peer.store.homes import stored
from tests.support import Match
from toprench.cli.locale import Words
from toprench.cli.text.explain import problem_failure
from toprench.peer import PeerError
from toprench.peer.analysis.marks import MarksFile
from toprench.peer.store import index
from toprench.peer.store.home import Home
from toprench.peer.store.lifecycle import abandon

MEBIBYTE = 2**20
# Windows would write every byte of the large files.
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs sparse files")


@pytest.mark.parametrize(
    ("pattern", "mebibytes"),
    [
        ("matches/*.toprench", 512),
        ("private/*.signed", 512),
        ("matches.index", 64),
        ("private/*.json", 1),
        ("identity.json", 1),
    ],
)
def test_a_file_past_its_limit_is_refused_by_name(tmp_path, pattern, mebibytes):
    Home(tmp_path).identity()
    stored(tmp_path, Match("solitaire", colours=4))
    (path,) = tmp_path.glob(pattern)
    os.truncate(path, mebibytes * MEBIBYTE + 1)
    with pytest.raises(PeerError, match="cannot-read") as refusal:
        Home(tmp_path).identity()
        Home(tmp_path).find(None)
    text = str(problem_failure(refusal.value, Words("en")))
    assert f"{path} is over its limit of {mebibytes} MiB" in text


def test_a_match_with_a_record_past_its_limit_can_be_abandoned(tmp_path):
    saved = stored(tmp_path, Match("solitaire", colours=4))
    os.truncate(saved.record, 2048 * MEBIBYTE)
    assert abandon(Home(tmp_path), saved.id) == {saved.record: True}


def test_marks_past_their_limit_are_left(tmp_path):
    path = tmp_path / "a.marks"
    path.write_bytes(bytes(MEBIBYTE + 1))
    assert MarksFile(path).take_trouble() == ("left", path)


def test_a_full_index_stops_growing_and_hides_no_match(tmp_path, monkeypatch):
    monkeypatch.setattr(index, "MOST_BYTES", 300)
    ids = [stored(tmp_path, Match("solitaire", seed, colours=4)).id for seed in range(4)]
    assert 0 < (tmp_path / "matches.index").stat().st_size <= 300
    assert [match.id for match in Home(tmp_path).matches()[0]] == ids[::-1]


def test_the_parent_of_each_new_folder_is_synced_once_it_has_it(tmp_path, monkeypatch):
    synced = set()

    def note_entries(descriptor):
        if os.path.isdir(descriptor):
            synced.update(os.listdir(descriptor))

    monkeypatch.setattr("os.fsync", note_entries)
    Home(tmp_path / "new" / "home").prepare()
    assert synced >= {"new", "home", "identity.json", "matches", "private"}
