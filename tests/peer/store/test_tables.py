"""What a table stores: bots, spectators, seals, and matches that are closed."""

import pytest

from tests.peer.store.homes import files_in, flip, reopened, stored
from tests.support import Match, random_choice
from toprench.cli.client.past.history import past_matches, tallies
from toprench.peer import PeerError
from toprench.peer.store.home import Home
from toprench.peer.store.lifecycle import close_as_continued
from toprench.peer.store.notes import MOST_LEFT_OUT, MOST_WATCHERS, Notes, Route
from toprench.peer.store.open_match import OpenMatch
from toprench.protocol import GAMES, Header, Identity, Item, ItemType, Seat


@pytest.fixture(scope="module")
def table():
    return Match("guerra", seats=3, colours=4).until("key")


def test_notes_come_back_whole(tmp_path):
    notes = Notes(0, bytes(32), b"", Route(True, "::", 7381), counters=[3, 0, 9])
    notes.guests = {1: b"one", 2: b"two"}
    notes.bots = {3: "easy"}
    notes.watch_code = "482-913-057"
    notes.watchers = [bytes([number]) * 32 for number in range(MOST_WATCHERS + 1)]
    notes.previous = bytes(range(32))
    notes.waits_for = [b"a" * 32, b"b" * 32]
    notes.left_out = {bytes([99 - number]) * 32: bytes(32) for number in range(MOST_LEFT_OUT + 1)}
    notes.write(tmp_path / "notes")
    del notes.left_out[bytes([99]) * 32]
    del notes.watchers[0]
    assert Notes.read(tmp_path / "notes") == notes


def test_bots_sign_with_keys_of_their_own_and_share_the_journal(tmp_path, table):
    ana = Identity(bytes(32))
    names = ["Bot 1", "Bot 2"]
    seats = [Seat("Ana", ana.key, bytes(32))]
    seats += [Seat(name, ana.derived(name).key, name.encode().ljust(32), True) for name in names]
    assert len({seat.key for seat in seats}) == 3
    assert Identity(bytes([1]) * 32).derived("Bot 1").key != seats[1].key
    header = Header.create(GAMES["guerra"], table.header.options, seats)
    notes = Notes(0, bytes(32), b"", bots={2: "easy", 1: "strong"})
    opened = OpenMatch.create(Home(tmp_path), ana, header, notes)
    while opened.replica.ready:
        opened.tell(opened.replica.step)
    opened.close()
    assert list(opened.replica.players) == [0, 1, 2]
    # With one seed, they would have the same key for the tiles.
    assert len(set(opened.replica.referee.stage.keys.values())) == 3

    whole = opened.saved.record.read_bytes()
    opened.saved.record.write_bytes(b"")
    again = OpenMatch(Home(tmp_path).find(None)[0], ana)
    assert opened.saved.record.read_bytes() == whole
    mover = again.replica.players[again.replica.referee.due.seat]
    mover.choose(random_choice(mover.view(), table.rng))
    assert again.tell(again.replica.step).signed
    again.close()


def test_a_spectator_has_no_seat_and_reopens_its_record(tmp_path, table):
    saved = stored(tmp_path, table, seat=None)
    assert saved.record.stem.endswith("-w")
    assert not saved.journal.exists()
    home = Home(tmp_path)
    past = past_matches(home.matches()[0])
    assert ([match.result for match in past], tallies(past)) == (["watched"], [])
    with pytest.raises(PeerError, match="nothing-to-resume"):
        home.find(None)
    again = OpenMatch.create(home, home.identity(), table.header, Notes(None, b"", b"new"))
    again.close()
    assert (again.saved.record, again.replica.referee.head) == (saved.record, table.head())
    assert again.replica.players == {}
    assert home.load(saved.record.stem).notes.reconnect_secret == b"new"


@pytest.mark.parametrize("since", ["nothing", "renamed", "moved away", "damaged with no index"])
def test_a_seat_never_stores_a_match_twice(tmp_path, table, since):
    saved = stored(tmp_path, table, seat=1)
    if since == "renamed":
        saved.record.rename(saved.record.with_stem("friday"))
        saved.private.rename(saved.private.with_stem("friday"))
    if since in ("renamed", "damaged with no index"):
        (tmp_path / "matches.index").unlink()
    if since == "moved away":
        saved.record.unlink()
    if since == "damaged with no index":
        flip(saved.private, 40)
    with pytest.raises(PeerError, match="stored-twice"):
        stored(tmp_path, table, seat=1)


def test_only_a_match_that_never_began_is_discarded(tmp_path, table):
    real = OpenMatch(stored(tmp_path, table), table.identities[0])
    with pytest.raises(ValueError, match="must be kept"):
        real.discard()
    real.close()
    before = files_in(tmp_path).keys()
    empty = Match("guerra", 1, seats=3, colours=4)
    OpenMatch(stored(tmp_path, empty), empty.identities[0]).discard()
    assert files_in(tmp_path).keys() == before
    with pytest.raises(PeerError, match="stored-twice"):
        stored(tmp_path, empty)


def test_a_continued_match_is_closed_and_names_the_next(tmp_path, table):
    saved = stored(tmp_path, table)
    listed = Home(tmp_path).find(None)[0]
    for _ in range(2):
        close_as_continued(saved, b"\xab" * 32)
    with pytest.raises(PeerError, match="match-continued"):
        close_as_continued(listed, bytes(32))
    with pytest.raises(PeerError, match="nothing-to-resume"):
        Home(tmp_path).find(None)
    with pytest.raises(PeerError, match="match-continued") as refusal:
        OpenMatch(listed, table.identities[0])
    assert refusal.value.details["next"] == "abababab"


def test_opening_tells_its_progress(tmp_path, table):
    told = []
    OpenMatch(stored(tmp_path, table), table.identities[0], lambda *step: told.append(step)).close()
    ends = [len(table.record(count=number + 1)) for number in range(len(table.entries))]
    assert told == [(end, ends[-1]) for end in ends]


def test_seals_are_found_beyond_damage_and_only_ours_enters_the_journal(tmp_path):
    match = Match("guerra", seats=3, colours=4).until("key").resign(2)
    saved = stored(tmp_path, match)
    with_seal = saved.journal.read_bytes() + Item(ItemType.SEAL, match.seal(0)).encode()
    whole = match.record(*(Item(ItemType.SEAL, match.seal(seat)) for seat in range(3)))
    saved.record.write_bytes(whole)
    flip(saved.record, len(match.record(count=-1)) + 4)
    assert list(reopened(tmp_path, match, saved).replica.referee.seals) == [0, 1, 2]
    assert (saved.record.read_bytes(), saved.journal.read_bytes()) == (whole, with_seal)
    flip(saved.journal, len(with_seal) - 1)
    opened = reopened(tmp_path, match, saved)
    assert [notice.kind for notice in opened.notices] == ["journal-mended"]
    assert (opened.replica.diverged, saved.journal.read_bytes()) == (False, with_seal)
