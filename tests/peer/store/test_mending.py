"""A damaged record is kept, and rebuilt from all that is sound."""

import json
from dataclasses import replace

import pytest

from tests.peer.store.homes import files_in, flip, give, reopened, stored
from tests.support import Match, verdict_of
from toprench.peer import PeerError
from toprench.peer.store.home import Home
from toprench.peer.store.open_match import OpenMatch
from toprench.protocol import Item, ItemType, Outcome, begin_record
from toprench.protocol.crypto.hashing import hash32


@pytest.fixture(scope="module")
def solitaire():
    match = Match("solitaire", colours=4)
    for _ in range(14):
        match.step()
    assert match.referee.due
    return match


@pytest.fixture(scope="module")
def pair():
    return Match("guerra", colours=3).until("move")


def start_of(match, number):
    """Where the item with that entry begins."""
    return len(match.record(count=number))


def kinds(opened):
    return [notice.kind for notice in opened.notices]


@pytest.mark.parametrize("journal", ["kept", "deleted"])
@pytest.mark.parametrize(("number", "offset"), [(6, 0), (6, 2), (6, 4), (13, 1), (13, 3)])
def test_a_wrong_type_or_length_loses_no_entry(tmp_path, solitaire, number, offset, journal):
    saved = stored(tmp_path, solitaire)
    if journal == "deleted":
        saved.journal.unlink()
    damaged = flip(saved.record, start_of(solitaire, number) + offset)
    opened = reopened(tmp_path, solitaire, saved)
    assert saved.record.read_bytes() == solitaire.record()
    assert kinds(opened) == ["record-mended"]
    assert opened.notices[0].details["path"].read_bytes() == damaged


@pytest.mark.parametrize("place", ["signature", "length", "name", "game", "everything"])
def test_a_damaged_header_comes_back_from_the_journal(tmp_path, pair, place):
    saved = stored(tmp_path, pair, seat=1)
    whole = pair.record()
    offsets = {"signature": 2, "length": 19, "name": whole.find(b"Ana")}
    if place == "everything":
        size = len(begin_record(pair.header))
        saved.record.write_bytes(bytes(size) + whole[size:])
    else:
        flip(saved.record, offsets.get(place, whole.find(b"guerra")))
    for name in (None, saved.id, pair.header.match_id.hex(), str(saved.record)):
        assert Home(tmp_path).find(name)[0].header == pair.header
    assert kinds(reopened(tmp_path, pair, saved)) == ["record-mended"]
    assert saved.record.read_bytes() == whole


def test_a_damaged_header_with_no_journal_is_refused_and_left(tmp_path, pair):
    saved = stored(tmp_path, pair)
    saved.journal.unlink()
    flip(saved.record, pair.record().find(b"Ana"))
    before = files_in(tmp_path)
    with pytest.raises(PeerError, match="cannot-read"):
        Home(tmp_path).find(None)
    assert files_in(tmp_path) == before


def test_a_second_damage_leaves_the_copy_of_the_first(tmp_path, solitaire):
    saved = stored(tmp_path, solitaire)
    versions = []
    for number in (3, 5, 5, 8):
        versions.append(flip(saved.record, start_of(solitaire, number) + 50))
        reopened(tmp_path, solitaire, saved)
    copies = [path.read_bytes() for path in saved.record.parent.glob("*.damaged")]
    assert sorted(copies) == sorted(set(versions))
    assert Home(tmp_path).names() == [saved.record.stem]


def test_a_record_is_left_alone_if_its_copy_cannot_be_made(tmp_path, solitaire, monkeypatch):
    saved = stored(tmp_path, solitaire)
    flip(saved.record, start_of(solitaire, 3) + 50)
    before = files_in(tmp_path)

    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(PeerError, match="cannot-write"):
        reopened(tmp_path, solitaire, saved)
    assert files_in(tmp_path) == before


def test_a_cut_between_two_entries_is_noticed(tmp_path, solitaire, pair):
    saved = stored(tmp_path, solitaire)
    saved.record.write_bytes(solitaire.record(count=4))
    assert kinds(reopened(tmp_path, solitaire, saved)) == ["record-short"]
    assert saved.record.read_bytes() == solitaire.record()
    assert kinds(reopened(tmp_path, solitaire, saved)) == []

    # The journal knows nothing of the opponent's last entry.
    seat = 1 - pair.referee.author(len(pair.entries) - 1)
    saved = stored(tmp_path, pair, seat)
    saved.record.write_bytes(pair.record(count=-1))
    assert kinds(reopened(tmp_path, pair, saved)) == ["record-short"]


def test_entries_after_a_gap_stay_in_a_damaged_journal(tmp_path, pair):
    saved = stored(tmp_path, pair)
    saved.record.write_bytes(pair.record(count=1))
    damaged = flip(saved.journal, start_of(pair, 0) + 3)
    opened = reopened(tmp_path, pair, saved)
    ours = [entry for entry in pair.entries if entry[36] == 0]
    assert list(opened.replica.signed.values()) == ours[1:]
    assert kinds(opened) == ["record-short", "journal-mended"]
    assert opened.notices[1].details["path"].read_bytes() == damaged
    assert all(entry in saved.journal.read_bytes() for entry in ours)


def test_an_undone_move_stays_undone_when_the_record_is_mended(tmp_path, solitaire):
    saved = stored(tmp_path, solitaire)
    opened = OpenMatch(saved, solitaire.identities[0])
    assert opened.undo()
    opened.close()
    shorter = saved.record.read_bytes()
    assert len(shorter) < len(solitaire.record())
    assert kinds(reopened(tmp_path, solitaire, saved)) == []
    saved.record.write_bytes(b"")
    reopened(tmp_path, solitaire, saved)
    assert saved.record.read_bytes() == shorter


def test_a_waiting_resignation_survives_a_cut(tmp_path, pair):
    saved = stored(tmp_path, pair)
    opened = OpenMatch(saved, pair.identities[0])
    opened.tell(lambda: opened.replica.resign(0))
    opened.close()
    whole = saved.record.read_bytes()
    saved.record.write_bytes(pair.record())
    assert reopened(tmp_path, pair, saved).replica.referee.pending_resignation.seat == 0
    assert saved.record.read_bytes() == whole


def test_a_resignation_and_evidence_are_found_beyond_damage(tmp_path, pair):
    cheat = pair.mover.seat
    saved = stored(tmp_path, pair, 1 - cheat)
    opened = OpenMatch(saved, pair.identities[1 - cheat])
    wrong = pair.sign({"kind": "nonsense", "ext": {}})
    give(opened, Item(ItemType.RESIGNATION, pair.resignation(cheat)))
    give(opened, Item(ItemType.EVIDENCE, wrong))
    opened.close()
    whole = saved.record.read_bytes()
    assert whole.endswith(Item(ItemType.EVIDENCE, wrong).encode())
    for offset in (start_of(pair, 2) + 4, len(whole) - len(wrong) - 1):
        flip(saved.record, offset)
        assert reopened(tmp_path, pair, saved).verdict.outcome is Outcome.CHEATED
        assert saved.record.read_bytes() == whole


def test_a_result_outlives_damage_to_its_record(tmp_path):
    match = Match("guerra", colours=3).until("move").resign(1)
    saved = stored(tmp_path, match)
    reopened(tmp_path, match, saved).save_notes()
    saved.record.write_bytes(match.record(count=1))
    opened = reopened(tmp_path, match, saved)
    opened.save_notes()
    assert verdict_of(saved.record.read_bytes()).outcome is Outcome.UNFINISHED
    notes = Home(tmp_path).load(saved.record.stem).notes
    assert (notes.outcome, notes.winners) == ("valid", [0])


@pytest.mark.parametrize("which", ["record", "journal", "private"])
def test_a_later_format_is_named_and_left(tmp_path, pair, which):
    saved = stored(tmp_path, pair)
    path = getattr(saved, which)
    data = path.read_bytes()
    if which == "private":
        path.write_text(json.dumps({**json.loads(data), "format": 99}))
    else:
        path.write_bytes(data[:13] + b"\0\2" + data[15:])
    before = files_in(tmp_path)
    with pytest.raises(PeerError, match="newer-format") as refusal:
        OpenMatch(Home(tmp_path).find(None)[0], pair.identities[0])
    assert refusal.value.details["path"] == path
    assert files_in(tmp_path) == before


def test_a_feature_of_a_later_release_is_not_called_damage(tmp_path, pair):
    saved = stored(tmp_path, pair)
    header = replace(pair.header, data=pair.header.data.replace(b"guerra", b"ajedre"))
    saved.record.write_bytes(begin_record(header))
    saved.notes.match_id = hash32("match", header.data)
    saved.notes.write(saved.private)
    assert [error.problem for error in Home(tmp_path).matches()[1]] == ["newer-format"]


@pytest.mark.parametrize("taken", ["the record", "its folder"])
def test_a_record_that_was_taken_away_is_made_again(tmp_path, solitaire, taken):
    saved = stored(tmp_path, solitaire)
    (saved.record if taken == "the record" else saved.record.parent).rename(tmp_path / "elsewhere")
    assert kinds(reopened(tmp_path, solitaire, saved)) == ["record-missing"]
    assert saved.record.read_bytes() == solitaire.record()
