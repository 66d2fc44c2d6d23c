"""`standings`, and `verify` of several records, as an organiser uses them."""

import csv
import json
import os
import re
import shutil
from random import Random

import pytest
from PIL import Image

from scripts.vectors.record_sets import continued
from tests.clubs import SCENES, files_of, write
from tests.support import Match, verdict_of
from toprench.cli import main
from toprench.cli.text.league import COUNTS
from toprench.peer.staging.staged_match import NAMES, StagedMatch
from toprench.protocol import Item, ItemType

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
    assert table == [("Ana", 6, 2, 0, 1, 2, 0, 1), ("Ben", 6, 1, 0, 2, 2, 1, 0)]
    accused = [(e["verdict"], e["name"], len(e["records"])) for e in events(out, "accusation")]
    assert accused == [("cheated", "Ben", 1), ("forked", "Ana", 2)]
    assert [e["record"] for e in events(out, "unreadable")] == [str(club / "cup.jpg")]
    assert events(out, "counted") == [{"event": "counted", "matches": 6, "records": 9}]

    for language, heading in (("en", "Cheats and forks:"), ("es", "Trampas y bifurcaciones:")):
        lines = command("standings", club, "--lang", language)[1].splitlines()
        assert lines[1].split()[:7] == ["6", "2", "0", "1", "2", "0", "1"]
        assert heading in lines and "cup.jpg" in lines[-1]
        assert max(map(len, lines[:3])) <= 84


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes and links")
def test_nothing_in_a_folder_stops_the_count(command, tmp_path):
    record = resigned(1, seat=1).record()
    newer = record.replace(b"guerra", b"guerro")
    write(tmp_path / "club", [record, b"", record[:20], newer, record[:-1] + b"?"])
    os.mkfifo(tmp_path / "club" / "pipe")
    (tmp_path / "club" / "circle").symlink_to(tmp_path / "club")
    (tmp_path / "club" / "nowhere").symlink_to("absent")
    (tmp_path / "club" / "\x1b[2J\udcff").write_bytes(b"?")
    status, out, _ = command("standings", "club", "--json")
    assert (status, [row["won"] for row in events(out, "standing")]) == (0, [1, 0])
    assert len(events(out, "unreadable")) == 7
    out = command("standings", "club")[1]
    assert "guerro" in out and "\x1b" not in out
    (tmp_path / "empty").mkdir()
    assert command("standings", "empty")[:2] == (0, "No match was found that anyone has signed.\n")


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "＝1+1", 'a",=1;=1', "Íñigo"])
def test_a_name_stays_text_in_csv(command, tmp_path, name):
    write(tmp_path, [resigned(1, seat=1, names=(name, "Ben")).record()])
    assert command("standings", ".", "--csv", "table.csv")[0] == 0
    with open("table.csv", encoding="utf-8-sig", newline="") as file:
        first, _ = csv.DictReader(file)
    assert list(first) == ["name", "fingerprint", *COUNTS]
    assert (first["name"], first["won"]) == (name if name[0].isalpha() else f"'{name}", "1")


def test_a_table_is_replaced_only_with_force_and_is_not_taken_for_a_record(command, tmp_path):
    (path,) = write(tmp_path, [resigned(1, seat=1).record()])
    assert [command("standings", ".", "--csv", "t.csv")[0] for _ in range(2)] == [0, 2]
    status, out, _ = command("standings", ".", "--csv", "t.csv", "--force", "--json")
    assert (status, events(out, "unreadable")) == (0, [])
    assert command("standings", path, "--csv", path, "--force")[0] == 2


def test_a_key_has_one_row_under_its_latest_name(command, tmp_path):
    def played(name, date):
        dated = {"ext": {"date": date}}
        match = Match("guerra", names=(name, "Ben"), colours=3, amend=lambda header: header | dated)
        return match.until("key").resign(1).record()

    def table():
        out = command("standings", ".", "--json")[1]
        return [(row["name"], row["played"]) for row in events(out, "standing")]

    days = [played("Ana", "2026-03-02"), played("user", "2026-03-01"), played("user", "2026-02-01")]
    namesake = Match("guerra", seed=9, colours=3).until("key").resign(0)
    write(tmp_path, [*days, namesake.record()])
    assert table() == [("Ana", 3), ("Ben", 1), ("Ana", 1), ("Ben", 3)]
    out = command("standings", ".")[1]
    assert "More than one key goes by the name Ana" in out and out.count("  Ana #") == 2
    (same_day,) = write(tmp_path / "more", [played("Zoe", "2026-03-02")])
    for seconds, name in (1, "Ana"), (2**31 - 1, "Zoe"):
        os.utime(same_day, (seconds, seconds))
        assert table()[0] == (name, 4)


def test_a_strangers_match_is_no_rival_of_a_continuation(command, tmp_path):
    old, real = files_of("continued")
    strangers = Match("guerra", seed=5, names=["X", "Y", "Z"], colours=3, games=2)
    claimed = verdict_of(real).referee.header.carried.match_id
    write(
        tmp_path,
        [old, real, continued(strangers, (0, 1), match_id=claimed).until("shuffle").record()],
    )
    out = command("standings", ".", "--json")[1]
    assert [row["won"] for row in events(out, "standing")] == [1, 0, 0, 0, 0]


def test_a_key_in_both_seats_counts_once_and_beats_nobody(command, tmp_path):
    match = StagedMatch("guerra", {"colours": 3}, Random(0), secrets=[bytes(32)] * 2)
    write(tmp_path, [match.until("move").resign(1).record()])
    (row,) = events(command("standings", ".", "--json")[1], "standing")
    assert (row["played"], row["won"], row["lost"]) == (1, 0, 1)


def placings(out):
    rows = events(out, "standing")
    return {row["name"]: name for row in rows for name in COUNTS[1:] if row[name]}


THEFTS = (
    "a-second-continuation", "a-resigner-decides-the-old-match", "the-loser-signs-the-end-again",
    "the-hosts-bot-forks-afterwards", "the-host-throws-its-guests-out",
    "a-bot-forks-a-decided-game", "a-link-dies-at-the-last-tile", "an-undo-in-solitaire",
)  # fmt: skip


@pytest.mark.parametrize("name", THEFTS)
def test_nobody_takes_a_result_away(command, tmp_path, name):
    write(tmp_path, files_of(name))
    status, out, _ = command("standings", ".", "--json")
    expected = SCENES[name]["placings"]
    assert placings(out) == expected
    forkers = {player for player in expected if expected[player] == "forked"}
    assert {each["name"] for each in events(out, "accusation")} == forkers
    assert status == bool(forkers)
    listed = {
        e["match"]: (e["carried"], sorted(e["waits_for"])) for e in events(out, "continuation")
    }
    carried, waits_for = SCENES[name]["carried"], SCENES[name]["waits_for"]
    assert listed == {match: (carried[match], waits_for[match]) for match in carried}


@pytest.mark.parametrize(
    ("name", "says"),
    [
        ("a-second-continuation", "Ana (seat 0, key KEY) entered two continuations of one match"),
        ("the-hosts-bot-forks-afterwards", "Ana (seat 0, key KEY) was the host, and answers"),
        ("entries-on-both-branches", "Ben (seat 1, key KEY) signed on both branches"),
    ],
)
def test_each_accusation_says_what_was_signed(command, tmp_path, name, says):
    paths = write(tmp_path, files_of(name))
    for line in "standings", "verify":
        status, out, _ = command(line, *paths)
        assert status == 1 and re.sub(r"key [0-9a-f-]{39}", "key KEY", out).count(says) == 1


def test_a_continuation_says_whether_it_counts(command, tmp_path):
    old, new = write(tmp_path, files_of("continued"))
    for line in "standings", "verify":
        status, out, _ = command(line, old, new)
        assert status == 0 and "It counts." in out
        assert "Without the earlier records it is a friendly" in command(line, new)[1]
    write(tmp_path, files_of("a-silent-seat"))
    assert "it waits for Cris (key " in command("standings", ".")[1]
    status, out, _ = command("verify", old, new)
    assert status == 4 and "it waits for Cris. It counts once" in out
    (verdict,) = events(command("verify", old, new, "--json")[1], "verdict")
    (continuation,) = verdict["continuations"]
    assert continuation["carried"] == "friendly"
    assert continuation["waits_for"] == [verdict["seats"][2]["fingerprint"]]


def test_a_forfeit_counts_as_a_resignation(command, tmp_path):
    old, _ = write(tmp_path, files_of("a-silent-seat"))
    header = verdict_of(old.read_bytes()).referee.header
    match, key = header.match_id.hex(), header.seats[2].fingerprint
    rulings = ["--forfeit", f"{match[:3]}:{key[:7].upper()}", "--forfeit", f"{match}:{key}"]
    status, out, _ = command("standings", ".", *rulings, "--json")
    assert (status, placings(out)) == (0, SCENES["continued"]["placings"])
    assert [(e["match"], e["fingerprint"]) for e in events(out, "forfeit")] == [(match, key)]
    assert f"Match {match[:8]}: Cris (key {key[:19]}) has" in command("standings", ".", *rulings)[1]


def test_whoever_is_due_is_named_and_can_be_given_the_loss(command, tmp_path):
    match = meeting(1).until("move")
    _, longest = write(tmp_path, [match.record(count=3), match.record()])
    due, other = (match.header.seats[seat] for seat in (match.mover.seat, 1 - match.mover.seat))
    (found,) = events(command("standings", ".", "--json")[1], "unfinished")
    assert (found["fingerprint"], found["entries"]) == (due.fingerprint, match.referee.count)
    assert found["record"] == longest.name and f"{due.name} (key " in found["message"]
    out = command("standings", ".", "--forfeit", f"{found['match']}:{due.fingerprint}", "--json")[1]
    assert (placings(out), events(out, "unfinished")) == ({due.name: "lost", other.name: "won"}, [])


def test_a_forfeit_that_names_no_one_seat_stops_the_count(command, tmp_path):
    def by_first_digit(names):
        return next(name[0] for name in names if sum(n[0] == name[0] for n in names) > 1)

    matches = [Match("guerra", seed=seed, names=NAMES, colours=3) for seed in range(17)]
    write(tmp_path, [match.record() for match in matches])
    ids = [match.header.match_id.hex() for match in matches]
    keys = [[seat.fingerprint for seat in match.header.seats] for match in matches]
    alike = next(n for n, six in enumerate(keys) if len({key[0] for key in six}) < 6)
    for given, says in (
        (ids[0], "a colon"),
        (f"{ids[0]}:", "a colon"),
        (f"zz:{keys[0][0]}", "no match"),
        (f"{by_first_digit(ids)}:{keys[0][0]}", "several matches"),
        (f"{ids[0]}:{keys[1][0]}", "nobody in that match"),
        (f"{ids[alike]}:{by_first_digit(keys[alike])}", "several keys"),
    ):
        status, _, err = command("standings", ".", "--forfeit", given, "--csv", "t.csv")
        assert (status, says in err, os.path.exists("t.csv")) == (2, True, False)


@pytest.mark.parametrize(
    ("form", "encoding"),
    [
        ("Name;Key\r\nÍñigo;{0}\r\nBen;{1};x\r\nCris,{2}", "cp1252"),
        ("{0}\t{1}\t2026 {2}", "utf-16"),
        ('"{0}","{1}","{2}"', "utf-8-sig"),
    ],
)
@pytest.mark.parametrize("typed", [str, str.upper, lambda key: key.replace("-", "–\n", 1)])
def test_only_matches_among_listed_keys_count(command, tmp_path, form, encoding, typed):
    name = "the-hosts-bot-forks-afterwards"
    stranger = meeting(1).until("key").resign(1)
    path, *_ = write(tmp_path, [stranger.record(), files_of(name)[0]])
    people = verdict_of(files_of(name)[0]).referee.header.seats[:3]
    text = form.format(*(typed(seat.fingerprint) for seat in people))
    (tmp_path / "keys.txt").write_bytes(text.encode(encoding))
    out = command("standings", ".", "--keys", "keys.txt", "--json")[1]
    assert placings(out) == {"Ana": "lost", "Ben": "lost", "Cris": "won", "Dani": "lost"}
    (left_out,) = events(out, "left-out")
    assert (left_out["record"], len(left_out["strangers"])) == (path.name, 2)
    assert events(out, "unreadable") == []


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (None, "cannot be read"),
        (b"Ana, Ben", "No key was found"),
        (b"Ana 1f2e-3d4c-5b6a-7988", "cut short"),
        (b"0" * 1_000_001, "over 1 MB"),
    ],
    ids=["missing", "names", "short", "huge"],
)
def test_a_list_without_keys_stops_the_count(command, tmp_path, data, says):
    if data:
        (tmp_path / "keys.txt").write_bytes(data)
    status, _, err = command("standings", ".", "--keys", "keys.txt")
    assert status == 2 and says in err and "keys.txt" in err


def test_a_mistake_replaces_neither_the_last_table_nor_a_record(command, tmp_path):
    (record,) = write(tmp_path / "club", [resigned(1, seat=1).record()])
    (tmp_path / "empty").mkdir()
    assert command("standings", "club", "--csv", "t.csv")[0] == 0
    kept = {path: path.read_bytes() for path in (record, tmp_path / "t.csv")}
    for paths in ["typo/"], ["club", "typo/"], ["empty"]:
        assert command("standings", *paths, "--csv", "t.csv", "--force")[0] == 2
    assert command("standings", "club", "--csv", record, "--force")[0] == 2
    assert {path: path.read_bytes() for path in kept} == kept


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("es", ";")])
def test_the_table_opens_in_a_spreadsheet(command, tmp_path, language, separator):
    write(tmp_path, [resigned(1, seat=1, names=("Íñigo", "Ben")).record()])
    command("standings", ".", "--csv", "t.csv", "--lang", language)
    heading, first, _ = (tmp_path / "t.csv").read_text(encoding="utf-8").splitlines()
    assert heading.startswith(f'\ufeff"name"{separator}"fingerprint"')
    assert first.split(separator)[::2] == ['"Íñigo"', "1", "0", "0", "0"]


def test_a_win_that_nobody_else_has_confirmed_says_so(command, tmp_path):
    says = "Nobody else has confirmed this win"
    alone = write(tmp_path / "a", files_of("a-link-dies-at-the-last-tile"))[0]
    confirmed = write(tmp_path / "b", files_of("the-hosts-bot-forks-afterwards"))[0]
    by_its_bot = write(tmp_path / "c", files_of("the-host-throws-its-guests-out"))[1]
    assert [says in command("verify", path)[1] for path in (alone, confirmed, by_its_bot)] == [
        True,
        False,
        # There was nobody else at that table.
        False,
    ]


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
