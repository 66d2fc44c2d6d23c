"""A cut record or a restored home folder never makes a seat sign on a second history."""

import os
import shutil

import pytest

from tests.peer.store.homes import files_in, flip, stored
from tests.support import ROOT, Match
from toprench.peer import PeerError
from toprench.peer.store import second_copy
from toprench.peer.store.home import Home
from toprench.peer.store.lifecycle import abandon
from toprench.peer.store.notes import Notes
from toprench.peer.store.open_match import OpenMatch
from toprench.peer.store.second_copy import ClosingMark, SecondCopy, read_mark
from toprench.protocol import GAMES, Header, Identity, Item, ItemType, Player, Seat
from toprench.protocol.wire.messages import Append, Sync
from toprench.protocol.wire.record import RecordReader

SAMPLE = ROOT / "tests/samples/cache-1"


def pair(until="move"):
    return Match("guerra", colours=3).until(until)


def kinds(opened):
    return [notice.kind for notice in opened.notices]


def opened_in(folder, match, seat):
    return OpenMatch(Home(folder).find(match.header.match_id.hex())[0], match.identities[seat])


def hear(opened, entries):
    """Link up with a neighbour whose chain is ours and then `entries`. Gives what we then sign."""
    replica, referee = opened.replica, opened.replica.referee
    replica.linked("them", min(replica.remote_seats), replica.remote_seats)
    replica.heard("them", Sync(referee.count, referee.head))
    made = []
    for entry in [None, *entries]:
        if entry:
            opened.tell(lambda entry=entry: replica.heard("them", Append(entry)))
        while replica.ready:
            made += opened.tell(replica.step).store
    return made


def played_after_a_backup(tmp_path, match, seat):
    """Play that seat's part of the match live, and then restore its home to before entry 0."""
    home = tmp_path / "home"
    notes = Notes(seat, match.seeds[seat], b"")
    opened = OpenMatch.create(Home(home), match.identities[seat], match.header, notes)
    assert kinds(opened) == []
    shutil.copytree(home, tmp_path / "backup")
    made = hear(opened, match.entries)
    return opened, made


def restore(tmp_path):
    shutil.rmtree(tmp_path / "home")
    return shutil.copytree(tmp_path / "backup", tmp_path / "home")


def reshuffled(match):
    """The victim's seat, and the chain up to the last shuffle signed anew, and its shares."""
    cheat = 1 - match.referee.game.first
    player = match.new_player(cheat)
    entries = iter(match.entries)
    while player.referee.due != (cheat, "shuffle"):
        player.accept(next(entries))
    before = match.entries[: player.referee.count]
    player._bag_prover._seed = bytes(32)
    return 1 - cheat, [*before, player.step().entry, player.step().entry]


def test_a_restored_home_replays_what_it_signed(tmp_path):
    match = pair()
    opened, made = played_after_a_backup(tmp_path, match, 1)
    opened.close()
    again = opened_in(restore(tmp_path), match, 1)
    assert kinds(again) == ["record-short"]
    assert list(again.replica.signed.values()) == [item.data for item in made]
    assert hear(again, match.entries) == made
    assert not again.replica.diverged
    again.close()
    assert again.saved.journal.read_bytes().count(made[-1].data) == 1


@pytest.mark.parametrize("has_cache", [True, False])
def test_a_restored_home_gives_no_shares_for_another_shuffle(tmp_path, user_cache, has_cache):
    match = Match("penta", colours=4).until("move")
    seat, other_history = reshuffled(match)
    opened, made = played_after_a_backup(tmp_path, match, seat)
    opened.close()
    if not has_cache:
        shutil.rmtree(user_cache / "signed")
    again = opened_in(restore(tmp_path), match, seat)
    new = set(hear(again, other_history)) - set(made)
    again.close()
    if has_cache:
        assert (new, again.replica.diverged, again.replica.may_resign(seat)) == (set(), True, True)
        later = opened_in(tmp_path / "home", match, seat)
        assert (hear(later, []), later.replica.diverged) == ([], True)
        later.close()
    else:
        assert new and kinds(again) == ["no-second-copy"]


def test_the_bots_of_a_host_stop_too(tmp_path):
    ana, ben = Identity(bytes(32)), Identity(bytes([1]) * 32)
    seats = [Seat("Ana", ana.key, bytes(32)), Seat("Ben", ben.key, b"b" * 32)]
    seats.append(Seat("Bot", ana.derived("Bot").key, b"c" * 32, True))
    guerra = GAMES["guerra"]
    header = Header.create(guerra, guerra.configure({"colours": 3}), seats)

    def commitment(first, seed):
        player = Player(header, 1, ben, seed)
        player.accept(first)
        return player.step().entry

    notes = Notes(0, bytes(32), b"", bots={2: "easy"})
    opened = OpenMatch.create(Home(tmp_path), ana, header, notes)
    (first,) = hear(opened, [])
    assert len(hear(opened, [commitment(first.data, bytes(32))])) == 2
    opened.close()
    opened.saved.record.write_bytes(b"")
    again = OpenMatch(Home(tmp_path).find(None)[0], ana)
    assert hear(again, [commitment(first.data, b"x" * 32)]) == []
    assert (again.replica.referee.due.seat, again.replica.diverged) == (2, True)
    again.close()


@pytest.mark.parametrize("loss", ["cut", "restored"])
def test_a_seat_seals_one_head(tmp_path, loss):
    match = Match("guerra", seats=3, colours=3).until("key")
    closer = match.mover.seat
    seat = (closer + 1) % 3
    endings = [
        match.sign({"kind": "resign", "resignation": match.resignation(each), "ext": {}})
        for each in (closer, (closer + 2) % 3)
    ]
    opened, _ = played_after_a_backup(tmp_path, match, seat)
    (seal,) = hear(opened, endings[:1])
    opened.close()
    for ending, expected in zip(endings, ([seal], []), strict=True):
        if loss == "cut":
            opened.saved.record.write_bytes(match.record())
        else:
            restore(tmp_path)
        again = opened_in(tmp_path / "home", match, seat)
        made = hear(again, [*match.entries, ending])
        again.close()
        assert [item for item in made if item.type is ItemType.SEAL] == expected
        assert again.replica.diverged == (not expected)


@pytest.mark.parametrize("how", ["settled", "abandoned"])
def test_a_closed_match_leaves_a_mark_that_forbids_signing(tmp_path, user_cache, how):
    match = pair()
    opened, _ = played_after_a_backup(tmp_path, match, 0)
    opened.notes.settled = how == "settled"
    opened.close()
    if how == "abandoned":
        abandon(Home(tmp_path / "home"), opened.saved.id)
    (mark,) = files_in(user_cache)
    assert mark.name == f"{match.header.match_id.hex()}-0.closed"
    for _ in ("whole", "damaged"):
        again = opened_in(restore(tmp_path), match, 0)
        assert (kinds(again), hear(again, [])) == (["closed-before"], [])
        again.close()
        assert list(files_in(user_cache)) == [mark]
        mark.write_bytes(b"")


def test_a_damaged_copy_gives_what_is_sound_and_is_made_whole(tmp_path, user_cache):
    match = pair()
    opened, made = played_after_a_backup(tmp_path, match, 1)
    opened.close()
    ((path, whole),) = files_in(user_cache).items()
    flip(path, whole.index(made[0].data) + 50)
    assert SecondCopy(match.header, 1, [1]).items(()) == made[1:]
    again = opened_in(tmp_path / "home", match, 1)
    again.close()
    assert (kinds(again), path.read_bytes()) == ([], whole)


def test_a_copy_of_a_later_format_is_named_and_left(tmp_path, user_cache):
    match = pair()
    stored(tmp_path, match)
    ((path, data),) = files_in(user_cache).items()
    later = data[:13] + b"\0\2" + data[15:]
    path.write_bytes(later)
    with pytest.raises(PeerError, match="newer-format"):
        opened_in(tmp_path, match, 0)
    assert path.read_bytes() == later


def test_a_cache_that_cannot_be_written_stops_nothing(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv(second_copy.VARIABLE, str(tmp_path / "file"))
    match = pair()
    opened, _ = played_after_a_backup(tmp_path, match, 0)
    opened.close()
    assert opened.replica.referee.head == match.head()
    again = opened_in(tmp_path / "home", match, 0)
    again.notes.settled = True
    again.close()
    assert kinds(again) == ["no-second-copy"]


def test_each_entry_is_synced_in_the_cache_before_it_can_be_sent(tmp_path, user_cache, monkeypatch):
    synced = []
    monkeypatch.setattr("toprench.peer.store.journal.sync", lambda fd: synced.append(os.fstat(fd)))
    opened, made = played_after_a_backup(tmp_path, pair(), 0)
    opened.close()
    (path,) = files_in(user_cache)
    assert [each.st_ino for each in synced] == [path.stat().st_ino] * len(made)
    assert synced[-1].st_size == path.stat().st_size


def test_solitaire_spectators_and_a_match_that_never_began_leave_nothing(tmp_path, user_cache):
    alone = stored(tmp_path, Match("solitaire", colours=3).until("move"))
    abandon(Home(tmp_path), alone.id)
    stored(tmp_path, pair(), seat=None)
    empty = Match("guerra", 1, colours=3)
    OpenMatch(stored(tmp_path, empty), empty.identities[0]).discard()
    assert files_in(user_cache) == {}


def test_by_default_the_copies_are_in_the_users_cache(tmp_path, monkeypatch):
    monkeypatch.delenv(second_copy.VARIABLE)
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name, **_: tmp_path / "c" / name)
    match = pair()
    stored(tmp_path / "home", match)
    name = f"toprench/signed/{match.header.match_id.hex()}-0.signed"
    assert list(files_in(tmp_path / "c")) == [tmp_path / "c" / name]


def test_the_sample_of_format_1_is_read(user_cache):
    shutil.copytree(SAMPLE, user_cache, dirs_exist_ok=True)
    (path,) = user_cache.glob("signed/*.signed")
    with path.open("rb") as file:
        header = RecordReader(file).header
    items = SecondCopy(header, 0, [0]).items(())
    assert [item.type for item in items] == [ItemType.ENTRY, ItemType.ENTRY, ItemType.SEAL]
    assert b"".join(map(Item.encode, items)) in path.read_bytes()
    assert read_mark(header.match_id, 1) == ClosingMark("ab" * 32, has_result=False)
