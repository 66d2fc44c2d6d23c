"""Resigning a saved match, also late, and keeping the late resignations of others."""

import pytest

from tests.cli.program import events_in, run_here
from tests.peer.store.homes import files_in, give, stored
from tests.protocol.helpers import fault, flipped
from tests.support import Match, verdict_of
from toprench.peer import PeerError
from toprench.peer.store.continuing import enter_continuation
from toprench.peer.store.home import Home
from toprench.peer.store.lifecycle import abandon
from toprench.peer.store.open_match import OpenMatch
from toprench.peer.store.resigning import resign, take_resignation
from toprench.protocol import Item, ItemType, Outcome, Reason


@pytest.fixture
def seat_in(tmp_path, monkeypatch):
    """Stores a match in a home that has that seat's key."""

    def store(match, seat=0):
        monkeypatch.setattr(Home, "identity", lambda home: match.identities[seat or 0])
        return stored(tmp_path, match, seat)

    return store


def table():
    return Match("guerra", seats=3, colours=3).until("key")


def with_evidence(saved, match):
    opened = OpenMatch(saved, match.identities[0])
    give(opened, Item(ItemType.EVIDENCE, match.sign(b"\xc1", 2)))
    opened.close()


@pytest.mark.parametrize("after", ["nothing", "resignation", "evidence", "abandoning", "entering"])
def test_a_seat_at_a_table_resigns_late_and_keeps_the_others(tmp_path, seat_in, after):
    match = table().resign(2) if after == "resignation" else table()
    saved, home = seat_in(match), Home(tmp_path)
    if after == "evidence":
        with_evidence(saved, match)
    elif after == "abandoning":
        abandon(home, saved.id)
    elif after == "entering":
        enter_continuation(home, match.continued([0, 2]).header)
    before = verdict_of(saved.record.read_bytes())
    was_open = home.find(saved.id)[0].is_open

    assert [resign(home, saved) for _ in range(2)] == [match.resignation(0)] * 2
    assert [take_resignation(home, saved, match.resignation(1)) for _ in range(2)] == [True, False]
    verdict = verdict_of(saved.record.read_bytes())
    assert list(verdict.referee.resignations) == [0, 1]
    assert (verdict.outcome, verdict.seat, verdict.head) == (
        before.outcome,
        before.seat,
        before.head,
    )
    (listed,) = home.find(saved.id)
    assert (listed.is_open, listed.notes.resignation) == (was_open, match.resignation(0))


def test_a_resignation_ahead_of_evidence_survives_damage_and_a_full_disk(
    tmp_path, seat_in, monkeypatch
):
    match = table()
    saved = seat_in(match)
    with_evidence(saved, match)
    before = saved.record.read_bytes()

    def full(path, data, private):
        raise PeerError("cannot-write")

    with monkeypatch.context() as patch, pytest.raises(PeerError, match="cannot-write"):
        patch.setattr("toprench.peer.store.open_match.write_whole", full)
        resign(Home(tmp_path), saved)
    assert saved.record.read_bytes() == before
    resign(Home(tmp_path), saved)
    whole = saved.record.read_bytes()
    for damaged in before, flipped(whole, len(match.record()) + 20):
        saved.record.write_bytes(damaged)
        OpenMatch(Home(tmp_path).find(saved.id)[0], match.identities[0]).close()
        assert saved.record.read_bytes() == whole


def test_a_forged_resignation_is_not_stored(tmp_path, seat_in):
    match = table()
    saved = seat_in(match)
    with fault(Reason.BAD_SIGNATURE):
        take_resignation(Home(tmp_path), saved, flipped(match.resignation(1), 9))
    assert saved.record.read_bytes() == match.record()


@pytest.mark.parametrize("who", ["winner", "winner with a cut record", "spectator", "one of two"])
def test_a_result_is_not_signed_away(tmp_path, seat_in, who):
    match = (Match("guerra", colours=3) if who == "one of two" else table()).until()
    winner = match.referee.winners[0]
    saved = seat_in(match, {"spectator": None, "one of two": 1 - winner}.get(who, winner))
    if "cut" in who:
        opened = OpenMatch(saved, match.identities[winner])
        opened.save_notes()
        opened.close()
        saved.record.write_bytes(match.record(count=1))
    with pytest.raises(PeerError, match="cannot-resign"):
        resign(Home(tmp_path), saved)
    assert not verdict_of(saved.record.read_bytes()).referee.resignations


def test_nor_is_the_result_of_a_continuation(tmp_path, seat_in):
    old = table()
    new = old.continued([0, 1]).until("key").resign(1)
    saved = seat_in(old)
    enter_continuation(Home(tmp_path), new.header)
    opened = OpenMatch(seat_in(new), new.identities[0])
    opened.save_notes()
    opened.close()
    with pytest.raises(PeerError, match="cannot-resign"):
        resign(Home(tmp_path), Home(tmp_path).find(saved.id)[0])


def test_the_command_names_the_record_to_hand_in(tmp_path, seat_in):
    match = table()
    saved = seat_in(match)
    with_evidence(saved, match)
    before = files_in(tmp_path)
    for name in "", " ", "ffff":
        assert run_here(tmp_path, "resign", name).returncode == 2
    assert files_in(tmp_path) == before

    done = run_here(tmp_path, "resign", saved.id)
    assert done.returncode == 0 and str(saved.record) in done.out
    (event,) = events_in(run_here(tmp_path, "resign", saved.id[:4], "--json"))
    assert (event["event"], event["seat"], event["record"]) == ("resignation", 0, str(saved.record))
    verdict = verdict_of(saved.record.read_bytes())
    assert (verdict.outcome, list(verdict.referee.resignations)) == (Outcome.CHEATED, [0])
