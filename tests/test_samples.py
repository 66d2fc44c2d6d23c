"""What a release stored opens whole in every later one. Never change a sample: add another.

samples/home-N is a home folder whose notes have format N. samples/homes-e95174d has the homes of
three people who shared their tables, as that release left them. The keys serve these tests alone.
"""

import json
import os
import shutil

import pytest
import trio

from tests.peer.network import Side, both_done, simulated
from tests.support import ROOT, verdict_of
from toprench.cli.settings import Settings
from toprench.peer import Peer, PeerError, make_bot
from toprench.peer.store.home import Home
from toprench.peer.store.notes import Notes, Route
from toprench.peer.store.open_match import OpenMatch

HEADS = {
    "aca54e3a": "0f0ff907ef3adcf21b3f0fc614b23f27c9c41e6d66ad4bfd4e3b45fd8aabd127",
    "f7c8393e": "9b3d1861f7f1c08cc99b0238d7946a602cd857e109cfe50e508fe35661e4ec71",
    "8d0d0480": "6d92362a15eb9c69146a48724c5e9cf150d72359ccc0098d19a4310811aa08f6",
    "fc5d041f": "75535e0abc402e786b4ec5689ac55e9828d6555b308e58486eb2847d8b9af8dd",
}

# Last played first.
HEADS_2 = {
    "c39cf351": "a3c4a66cc344942050127d8ba4722d54996b5892130ccc95b5b083aec4438914",
    "42f53818": "e0500f2e178b43ce1231586bdbd87cbd41148efa3c8da6fd4e179323b05b53ce",
    "692ac3e0": "6b7d686a4a92f919a2ceea164cb9f29dd1e5decb73be6658a1ff75a1a4c0b6a4",
    "e37c1d57": "dbed3577e19397ff8bb505694c80b95951718b5248585baf57a326011b8f48ca",
    "f6091a35": "47466b3673a30fd90b24b7e156c517e5e31e1250aaca2f8ad8efe8eb62cd52e3",
    "94c80cfc": "bc4c534d0ba7ca0549d2d080248bb6dd4f19810968d9eb4c6adca7605343209e",
}


@pytest.fixture
def home_2(tmp_path):
    return shutil.copytree(ROOT / "tests/samples/home-2", tmp_path / "home")


@pytest.fixture
def home(tmp_path):
    return shutil.copytree(ROOT / "tests/samples/home-1", tmp_path / "home")


def test_settings_and_records_of_format_1(home):
    assert Settings.load(home) == Settings("Ana", "es", "safe", "circle")
    matches, unreadable = Home(home).matches()
    assert unreadable == []
    assert {m.id: verdict_of(m.record.read_bytes()).head.hex() for m in matches} == HEADS
    assert {m.header.seats[0].key for m in matches} == {Home(home).identity().key}
    assert [(m.id, m.notes.totals) for m in matches if m.notes.settled] == [("fc5d041f", [6, 2])]


@pytest.mark.parametrize("name", list(HEADS)[:3])
def test_an_open_match_of_format_1_is_played_to_its_end(home, name):
    before = Home(home).find(name)[0].record.read_bytes()
    ended = trio.run(Peer(home, "Ana", bot=make_bot("normal")).resume, name)
    assert ended.verdict.outcome == "valid"
    assert ended.record.read_bytes().startswith(before)


def listed(home):
    return [match.id for match in Home(home).matches()[0]]


def test_notes_of_format_1_are_written_again_with_every_value(home):
    (saved,) = Home(home).find("8d0d0480")
    old = json.loads(saved.private.read_text())
    OpenMatch(saved, Home(home).identity()).close()
    assert json.loads(saved.private.read_text())["format"] == 3
    notes = Notes.read(saved.private)
    new = vars(notes) | vars(notes.route) | {"format": 1}
    new |= {name: new[name].hex() for name in ("seed", "reconnect_secret")}
    assert {name: new[name] for name in old} == old
    assert notes.match_id == saved.header.match_id


def test_the_order_of_format_1_is_kept_once_it_has_been_read(home):
    os.utime(home / "identity.json", (1000, 1000))
    for age, match_id in enumerate(HEADS):
        os.utime(Home(home).record_named(match_id), (2000 - age, 2000 - age))
    assert listed(home) == list(HEADS)
    for age, match_id in enumerate(HEADS):
        os.utime(Home(home).record_named(match_id), (3000 + age, 3000 + age))
    OpenMatch(Home(home).find("8d0d0480")[0], Home(home).identity()).close()
    assert listed(home) == list(HEADS)


def test_a_copied_home_of_format_1_is_ordered_by_its_names(home):
    for day, match_id in enumerate(HEADS):
        for path in list(home.glob(f"*/*{match_id}*")):
            renamed = path.rename(path.with_name(f"2020-01-{20 - day}{path.name[10:]}"))
            os.utime(renamed, (1.6e9 + day, 1.6e9 + day))
    assert listed(home) == list(HEADS)


def test_an_identity_gains_its_checksum_only_if_it_is_sound(home):
    path = home / "identity.json"
    sound = path.read_text()
    damaged = sound.replace("0405", "0404")
    path.write_text(damaged)
    Home(home).identity()
    assert path.read_text() == damaged

    path.write_text(sound)
    Home(home).identity()
    assert json.loads(path.read_text()).items() > json.loads(sound).items()
    path.write_text(path.read_text().replace("0405aca5", "0404aca5"))
    with pytest.raises(PeerError, match="cannot-read"):
        Home(home).identity()


def test_records_notes_and_index_of_format_2(home_2):
    home = Home(home_2)
    assert len(home.index.summaries()) == len(HEADS_2)
    matches, unreadable = home.matches()
    assert ([match.id for match in matches], unreadable) == (list(HEADS_2), [])
    assert [match.id for match in matches if match.notes.abandoned] == ["692ac3e0"]
    for match in matches:
        if not match.notes.abandoned:
            opened = OpenMatch(match, home.identity())
            opened.close()
            assert opened.replica.referee.head.hex() == HEADS_2[match.id]
            assert {notice.kind for notice in opened.notices} <= {"no-second-copy"}
    table = matches[-1].notes
    assert (list(table.guests), table.bots, table.counters) == ([1], {2: "easy"}, [2, 5, 0])
    assert (table.watch_code, len(table.watchers)) == ("482-913-057", 1)


@pytest.mark.parametrize("name", [None, "42f53818"])
def test_an_open_match_of_format_2_is_played_to_its_end(home_2, name):
    before = Home(home_2).find(name)[0].record.read_bytes()
    ended = trio.run(Peer(home_2, "Ana", bot=make_bot("normal")).resume, name)
    assert ended.verdict.outcome == "valid"
    assert ended.record.read_bytes().startswith(before)


HEADS_3 = {
    "74264dce": "cb5432bb867141545b10fcf55e1d7a89f4632a5a98081704bb05191588889cf5",
    "d2e2dacf": "e1840afeba35b8ffa9e587e08bd79ab18ab01c58e3bd9aa5aa27a438c80a0534",
}


def test_notes_of_format_3_and_confirmed_keys(tmp_path):
    home = Home(shutil.copytree(ROOT / "tests/samples/home-3", tmp_path / "home"))
    (table, practice), unreadable = home.matches()
    assert unreadable == []
    for match in (table, practice):
        opened = OpenMatch(match, home.identity())
        opened.close()
        assert opened.replica.referee.head.hex() == HEADS_3[match.id]
        assert len(opened.replica.players) == len(match.header.seats)
    notes, before = table.notes, practice.header.match_id
    assert (notes.previous, notes.waits_for) == (before, [b"\1" * 32])
    assert (notes.left_out, notes.watchers) == ({b"\2" * 32: before}, [b"\3" * 32])
    assert (notes.route, practice.notes.level) == (Route(False, "127.0.0.1", 40001), "easy")
    assert home.confirmed_keys() == {b"\1" * 32, b"\4" * 32}


# Ana's matches, last played first, with the others who must come back for each to be finished.
EVENING = {
    "d5c07224": ("ee144bafa958822576fc6370f87865e3", ["Ben", "Cris"]),  # A table with a bot.
    "dc6a0e0d": ("e13b3245788c9618ad38e9edce9ddeb2", []),  # Practice for two.
    "93b79462": ("eba01d4123c70e330fcc0685cef3812c", ["Ben", "Cris"]),  # She only watches.
    "2e578aac": ("9265a7ce8645c77cd9825236cdc21491", ["Ben"]),  # A continuation, without Cris.
    "372d151f": ("4d6ed806fe109855bdf8e17ea0880718", None),  # The match that it continues.
}


@pytest.fixture
def homes(tmp_path):
    return shutil.copytree(ROOT / "tests/samples/homes-e95174d", tmp_path / "homes")


def test_every_match_of_three_homes_is_listed_with_its_head(homes):
    matches, unreadable = Home(homes / "Ana").matches()
    heads = [(match.id, verdict_of(match.record.read_bytes()).head[:16].hex()) for match in matches]
    assert unreadable == []
    assert heads == [(match_id, head) for match_id, (head, _) in EVENING.items()]


@pytest.mark.parametrize("name", list(EVENING)[:4])
async def test_an_open_match_of_three_homes_is_played_to_its_end(homes, autojump_clock, name):
    before = Home(homes / "Ana").find(name)[0].record.read_bytes()
    sides = [Side(homes, person) for person in ["Ana", *EVENING[name][1]]]
    with simulated():
        async with trio.open_nursery() as nursery:
            for side in sides:
                side.start(nursery, side.new_peer().resume, name)
            await both_done(*sides)
    assert {side.ended.verdict.outcome for side in sides} == {"valid"}
    assert len({side.ended.verdict.head for side in sides}) == 1
    assert sides[0].ended.record.read_bytes().startswith(before)
