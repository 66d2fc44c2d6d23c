"""The matches of a home folder: their order, their names, and who has been met."""

import os
import shutil
from dataclasses import replace
from datetime import datetime

import pytest

from tests.peer.store.homes import files_in, flip, stored
from tests.support import Match
from toprench.cli.client.past.history import past_matches, tallies
from toprench.peer import PeerError
from toprench.peer.store.home import Home
from toprench.peer.store.lifecycle import abandon
from toprench.peer.store.naming import possible_names
from toprench.peer.store.notes import Notes, Route
from toprench.peer.store.open_match import OpenMatch


def begun(seed, **more):
    """A match of Ana's against a Ben with a key of his own, with one entry."""
    match = Match("guerra", seed, colours=3, **more)
    match.step()
    return match


def latest(folder):
    return Home(folder).find(None)[0].id


def test_the_order_survives_a_copy_and_a_clock_that_goes_back(tmp_path, monkeypatch):
    matches = [begun(seed) for seed in range(4)]
    ids = []
    for hour, match in enumerate(matches):
        monkeypatch.setattr("time.time_ns", lambda hour=hour: (100 - hour) * 3600 * 10**9)
        ids.append(stored(tmp_path, match).id)
    for age, match_id in enumerate(ids):
        for path in tmp_path.rglob(f"*{match_id}*"):
            os.utime(path, (1000 - age, 1000 - age))
    for _ in ("with the index", "without it"):
        listed, _ = Home(tmp_path).matches()
        assert [match.id for match in listed] == ids[::-1]
        assert latest(tmp_path) == ids[-1]
        assert [(t.opponent.key, t.new_key) for t in tallies(past_matches(listed))] == [
            (match.header.seats[1].key, match is not matches[0]) for match in matches
        ]
        (tmp_path / "matches.index").unlink()


def test_playing_an_older_match_makes_it_the_latest_and_its_key_stays_the_first(tmp_path):
    first = begun(0)
    saved = stored(tmp_path, first)
    stored(tmp_path, begun(1))
    opened = OpenMatch(saved, first.identities[0])
    opened.tell(lambda: opened.replica.resign(0))
    opened.close()
    assert latest(tmp_path) == saved.id
    warned = {t.opponent.key: t.new_key for t in tallies(past_matches(Home(tmp_path).matches()[0]))}
    assert not warned[first.header.seats[1].key]


def test_an_empty_match_hides_no_real_one_and_is_in_no_tally(tmp_path):
    real = stored(tmp_path, begun(0))
    match = Match("guerra", 1, colours=3)
    opened = OpenMatch(stored(tmp_path, match, seat=1), match.identities[1])
    opened.tell(lambda: opened.replica.resign(1))
    opened.close()
    assert latest(tmp_path) == real.id
    assert [t.results for t in tallies(past_matches(Home(tmp_path).matches()[0]))] == [
        {"unfinished": 1}
    ]
    abandon(Home(tmp_path), real.id)
    assert latest(tmp_path) == opened.saved.id


def test_a_damaged_match_stops_resume_only_if_it_may_be_the_latest(tmp_path):
    older, middle, newest = (stored(tmp_path, begun(seed)) for seed in range(3))
    flip(older.private, 40)
    os.utime(older.record, (1000, 1000))
    shutil.copy(middle.record, middle.record.with_name("from a friend.toprench"))
    assert latest(tmp_path) == newest.id
    flip(newest.private, 40)
    with pytest.raises(PeerError, match="cannot-read") as refusal:
        latest(tmp_path)
    assert refusal.value.details["path"] == newest.private
    assert Home(tmp_path).find(middle.id)[0].record == middle.record


def test_a_match_is_named_by_path_file_name_id_or_start(tmp_path, monkeypatch):
    match = begun(0)
    saved = stored(tmp_path, match)
    stored(tmp_path, begun(1))
    home = Home(tmp_path)
    whole_id = match.header.match_id.hex()
    names = [saved.record.name, saved.record.stem, saved.record.stem[:-5], str(saved.record)]
    names += [saved.id, saved.id.upper(), saved.id[:4], whole_id, whole_id[:11]]
    for name in names:
        assert home.record_named(name) == home.find(name)[0].record == saved.record, name

    copy = shutil.copy(saved.record, tmp_path / "copy")
    assert home.find(str(copy))[0].record == saved.record
    monkeypatch.chdir(tmp_path)
    (tmp_path / saved.id).touch()
    assert home.record_named(saved.id).absolute() == tmp_path / saved.id

    for name in ("nonesuch", saved.id + "x", " ", "2026"):
        assert str(home.record_named(name)) == name
        with pytest.raises(PeerError, match="unknown-match"):
            home.find(name)
    with pytest.raises(PeerError, match="ambiguous-match"):
        home.record_named(saved.record.name[:12])


def test_both_seats_of_one_match_are_no_ambiguity(tmp_path):
    match = begun(0)
    copies = [stored(tmp_path, match, seat) for seat in (0, 1, None)]
    assert Home(tmp_path).record_named(copies[0].id[:3]) == copies[0].record
    assert [saved.notes.seat for saved in Home(tmp_path).find(copies[0].id)] == [0, 1, None]
    assert [saved.notes.seat for saved in Home(tmp_path).find(None)] == [0, 1]


def test_a_match_whose_id_begins_like_another_does_not_replace_it(tmp_path):
    match = begun(0)
    other = stored(tmp_path, begun(1))
    taken = Home(tmp_path).paths(next(possible_names(match.header, 0, datetime.now())))
    other.record.rename(taken[0])
    other.private.rename(taken[1])
    saved = stored(tmp_path, match)
    assert saved.id == match.header.match_id.hex()[:10]
    assert Home(tmp_path).find(saved.id)[0].header == match.header
    assert Home(tmp_path).find(saved.id[:8])[0].header == other.header


def test_a_new_key_is_one_that_a_known_name_never_had(tmp_path):
    table = begun(0, seats=3)
    stored(tmp_path, table)
    stored(tmp_path, begun(1, names=["Ana", "Eva"]), seat=None)
    stored(tmp_path, begun(2, names=["Ana", "Fran"]), route=Route(level="easy"))
    cris = table.header.seats[2]
    stranger = replace(cris, key=table.header.seats[0].key)
    home = Home(tmp_path)
    assert not home.has_new_key(cris)
    assert not home.has_new_key(replace(stranger, bot=True))
    names = ["Ben", "CRIS", "Cr\u200dis", "Dani", "Eva", "Fran"]
    assert [name for name in names if home.has_new_key(replace(stranger, name=name))] == names[:3]


def test_seating_and_resuming_open_no_settled_match(tmp_path, monkeypatch):
    for seed in range(5):
        stored(tmp_path, begun(seed), settled=True)
    read = []
    original = Notes.read
    monkeypatch.setattr(Notes, "read", lambda path: read.append(path) or original(path))
    match = begun(9)
    assert Home(tmp_path).has_new_key(match.header.seats[1])
    saved = stored(tmp_path, match)
    assert latest(tmp_path) == saved.id
    assert set(read) == {saved.private}


def test_bots_with_new_keys_share_a_tally_and_raise_no_warning(tmp_path):
    for seed in range(2):
        stored(tmp_path, begun(seed, names=["Ana", "Bot (easy)"]), route=Route(level="easy"))
    (tally,) = tallies(past_matches(Home(tmp_path).matches()[0]))
    assert (tally.new_key, tally.results) == (False, {"unfinished": 2})


@pytest.mark.parametrize("folder", ["matches", "private"])
def test_preparing_finds_a_folder_that_cannot_be_written(tmp_path, folder):
    (tmp_path / folder).touch()
    with pytest.raises(PeerError, match="cannot-write") as refusal:
        Home(tmp_path).prepare()
    assert refusal.value.details["path"] == tmp_path / folder
    (tmp_path / folder).unlink()
    Home(tmp_path).prepare()
    assert list(files_in(tmp_path)) == [tmp_path / "identity.json"]
