"""`standings`, and `verify` of several records, as an organiser uses them."""

import csv
import json
import os
import shutil
from dataclasses import replace
from random import Random

import pytest
from PIL import Image

from tests.clubs import files_of, write
from tests.support import Match, verdict_of
from toprench.cli import main
from toprench.cli.text.league import COUNTS
from toprench.peer.staging.staged_match import StagedMatch
from toprench.protocol import Item, ItemType
from toprench.protocol.match.continuing import carried_from

JUNK = {"kind": "junk", "ext": {}}


@pytest.fixture
def command(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TOPRENCH_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TOPRENCH_DEBUG", "1")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    return lambda *args: (main([str(arg) for arg in args]), *capsys.readouterr())


def events(out, name):
    return [event for event in map(json.loads, out.splitlines()) if event["event"] == name]


def meeting(seed, names=("Ana", "Ben")):
    """A new match between the same two keys."""
    dated = {"ext": {"round": seed}}
    return Match("guerra", names=names, colours=3, amend=lambda header: header | dated)


def resigned(seed, seat, **more):
    return meeting(seed, **more).until("move").resign(seat)


def test_a_folder_with_copies_a_fork_a_cheat_a_cut_file_and_a_photograph(command, tmp_path):
    club = tmp_path / "club"
    won = resigned(1, seat=1).record()
    write(club / "from Ana", [won, resigned(2, seat=1).record(), resigned(3, seat=0).record()])
    write(club / "from Ben", [won, won[:-40], resigned(4, seat=0).record()[:-40]])
    cheat = meeting(5).until("move")
    wrong = Item(ItemType.EVIDENCE, cheat.sign(JUNK, 1, number=0))
    fork = meeting(6)
    branch = Item(ItemType.ENTRY, fork.sign(fork.honest_body() | {"ext": {"again": True}}))
    write(club, [cheat.record(wrong), fork.record(branch), fork.until("move").record()])
    Image.new("RGB", (4, 4)).save(club / "cup.jpg")
    (club / ".DS_Store").write_bytes(b"junk")

    status, out, err = command("standings", club, club / "from Ana", "--json")
    assert (status, err) == (1, "")
    table = [(row["name"], *(row[count] for count in COUNTS)) for row in events(out, "standing")]
    assert table == [("Ana", 6, 2, 0, 1, 2, 1), ("Ben", 6, 1, 0, 2, 2, 1)]
    accused = [(e["verdict"], e["name"], len(e["records"])) for e in events(out, "accusation")]
    assert accused == [("cheated", "Ben", 1), ("forked", "Ana", 2)]
    assert [e["record"] for e in events(out, "unreadable")] == [str(club / "cup.jpg")]
    assert events(out, "counted") == [{"event": "counted", "matches": 6, "records": 9}]

    for language, heading in (("en", "Cheats and forks:"), ("es", "Trampas y bifurcaciones:")):
        lines = command("standings", club, "--lang", language)[1].splitlines()
        assert lines[1].split()[:6] == ["6", "2", "0", "1", "2", "1"]
        assert heading in lines and "cup.jpg" in lines[-1]
        assert max(map(len, lines[:3])) <= 80


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes and links")
def test_nothing_in_a_folder_stops_the_count(command, tmp_path):
    record = resigned(1, seat=1).record()
    newer = record.replace(b"guerra", b"guerro")
    write(tmp_path / "club", [record, b"", record[:20], newer, record[:-1] + b"?"])
    os.mkfifo(tmp_path / "club" / "pipe")
    (tmp_path / "club" / "circle").symlink_to(tmp_path / "club")
    (tmp_path / "club" / "nowhere").symlink_to("absent")
    (tmp_path / "club" / "\x1b[2J\udcff").write_bytes(b"?")
    status, out, _ = command("standings", "club", "no-such-folder", "--json")
    assert (status, [row["won"] for row in events(out, "standing")]) == (0, [1, 0])
    assert len(events(out, "unreadable")) == 8
    out = command("standings", "club")[1]
    assert "guerro" in out and "\x1b" not in out
    (tmp_path / "empty").mkdir()
    assert command("standings", "empty")[:2] == (0, "No match was found that anyone has signed.\n")


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "＝1+1", 'a",=1;=1', "Íñigo"])
def test_a_name_stays_text_in_csv(command, tmp_path, name):
    write(tmp_path, [resigned(1, seat=1, names=(name, "Ben")).record()])
    assert command("standings", ".", "--csv", "table.csv")[0] == 0
    with open("table.csv", encoding="utf-8", newline="") as file:
        first, _ = csv.DictReader(file)
    assert list(first) == ["name", "fingerprint", *COUNTS]
    assert (first["name"], first["won"]) == (name if name[0].isalpha() else f"'{name}", "1")


def test_a_table_is_replaced_only_with_force_and_is_not_taken_for_a_record(command, tmp_path):
    (path,) = write(tmp_path, [resigned(1, seat=1).record()])
    assert [command("standings", ".", "--csv", "t.csv")[0] for _ in range(2)] == [0, 2]
    status, out, _ = command("standings", ".", "--csv", "t.csv", "--force", "--json")
    assert (status, events(out, "unreadable")) == (0, [])
    assert command("standings", path, "--csv", path, "--force")[0] == 2


def test_keys_count_and_names_do_not(command, tmp_path):
    renamed = [resigned(n, 1, names=(name, "Ben")) for n, name in enumerate(["Ana", "A", "Ana"])]
    namesake = Match("guerra", seed=9, colours=3).until("move").resign(0)
    write(tmp_path, [match.record() for match in (*renamed, namesake)])
    out = command("standings", ".", "--json")[1]
    table = [(row["name"], row["played"]) for row in events(out, "standing")]
    assert table == [("Ana", 3), ("Ben", 1), ("Ana", 1), ("Ben", 3)]
    assert "More than one key goes by the name Ana" in command("standings", ".")[1]


def test_a_strangers_match_is_no_rival_of_a_continuation(command, tmp_path):
    (real,) = files_of("continuation-alone")
    strangers = Match("guerra", seed=5, names=["X", "Y", "Z"], colours=3, games=2)
    claimed = verdict_of(real).referee.header.carried.match_id
    carried = replace(carried_from(strangers.referee, None), match_id=claimed)
    write(tmp_path, [real, strangers.continued((0, 1), carried).until("shuffle").record()])
    out = command("standings", ".", "--json")[1]
    assert [row["won"] for row in events(out, "standing")] == [1, 0, 0, 0]


def test_a_key_in_both_seats_counts_once_and_beats_nobody(command, tmp_path):
    match = StagedMatch("guerra", {"colours": 3}, Random(0), secrets=[bytes(32)] * 2)
    write(tmp_path, [match.until("move").resign(1).record()])
    (row,) = events(command("standings", ".", "--json")[1], "standing")
    assert (row["played"], row["won"], row["lost"]) == (1, 0, 1)


def test_continuations_are_joined_and_doubts_are_listed(command, tmp_path):
    old, new = write(tmp_path, files_of("continued"))
    out = command("standings", ".", "--json")[1]
    assert [row["played"] for row in events(out, "standing")] == [1, 1, 1]
    assert events(out, "continuation") == []
    assert "agreed, not proved" in command("standings", new)[1]
    assert "agreed, not proved" in command("verify", new)[1]
    status, out, _ = command("verify", old, new)
    assert status == 0 and "proves those totals" in out and "agreed" not in out
    write(tmp_path, files_of("rivals"))
    status, out, _ = command("standings", ".", "--json")
    assert (status, [e["carried"] for e in events(out, "continuation")]) == (0, ["rival"] * 2)
    status, out, _ = command("verify", *write(tmp_path, files_of("other-totals")))
    assert status == 3 and "bad-carry" in out


def test_verify_names_the_match_and_who_sealed_it(command, tmp_path):
    paths = write(tmp_path, files_of("seals-in-several-copies"))
    status, out, _ = command("verify", *paths, "--json")
    (verdict,) = events(out, "verdict")
    assert (status, verdict["game"], verdict["confirmed"]) == (0, "guerra", [0, 2])
    assert [seat["name"] for seat in verdict["seats"]] == ["Ana", "Ben", "Cris"]
    inspected = command("inspect", paths[2], "--json")[1]
    assert verdict["match"] == events(inspected, "header")[0]["match"]
    assert [seal["seat"] for seal in events(inspected, "seal")] == [2, 0]
    out = command("verify", *paths)[1]
    assert "seal of Ana, Cris. There is none here from Ben" in out and "All 3 records agree" in out


def test_verify_of_a_short_copy_points_to_the_whole_one_that_was_sealed(command, tmp_path):
    files = [files_of("one-copy-shorter")[1], files_of("seals-in-several-copies")[0]]
    short, whole = write(tmp_path, files)
    status, out, _ = command("verify", short, whole)
    assert status == 4
    assert out.index(f"{whole} has") < out.index("wins the match") < out.index("seal of Cris")


def test_records_of_different_matches_are_sent_to_standings(command, tmp_path):
    paths = write(tmp_path, [meeting(seed).record() for seed in range(3)])
    for given in (paths[:2], paths):
        status, out, _ = command("verify", *given, "--json")
        (verdict,) = events(out, "verdict")
        assert (status, verdict["reason"], verdict["confirmed"]) == (3, "other-match", [])
        assert "toprench standings" in verdict["message"]


@pytest.mark.parametrize("line", ["verify", "replay", "inspect", "standings", "export -o out.svg"])
def test_an_id_does_for_a_record(command, tmp_path, line):
    match = resigned(1, seat=1)
    whole = match.header.match_id.hex()
    (path,) = write(tmp_path / "home" / "matches", [match.record()])
    path = path.rename(path.with_stem(f"2026-01-01-guerra-{whole[:8]}-0"))
    arguments = [*line.split(), *(["--force"] if "export" in line else [])]
    by_path = command(*arguments, path)
    assert by_path[0] == 0 and "Ana" in by_path[1]
    assert [command(*arguments, name) for name in (whole[:3], whole, path.name)] == [by_path] * 3
    shutil.copy(__file__, whole[:3])
    assert command(*arguments, whole[:3]) != by_path
