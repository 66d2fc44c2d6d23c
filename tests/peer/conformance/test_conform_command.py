import json
import signal
import subprocess
import sys
from string import Formatter
from typing import get_args

import pytest

from tests.messages import messages_in
from tests.peer.conformance.clients import PYTHON, assert_all_gone, unruly
from tests.spec.vector_files import records
from toprench.cli import main
from toprench.peer.conformance.catalogue import CASES, matching
from toprench.peer.conformance.findings import FindingKind, brief

PASSING, FAILING = "KIT-4/verify/file-missing", "COIN-1/verify/salt-changed"
CITING_SYNC_4 = [
    "SYNC-1/host/catches-up",
    "SYNC-1/join/catches-up",
    "SYNC-4/join/other-history",
    "SYNC-1/join/redials-a-table",
]


def conform(capsys, *arguments):
    status = main(["conform", "--lang", "en", *map(str, arguments)])
    out, err = capsys.readouterr()
    return status, out.splitlines(), err


@pytest.fixture
def dying(tmp_path):
    (tmp_path / "pids").mkdir()
    return ["--", *unruly("dies", tmp_path / "pids")]


def test_the_list_needs_no_client_and_has_each_name_once(capsys):
    status, lines, _ = conform(capsys, "--list")
    assert (status, lines) == (0, [case.name for case in CASES])
    assert len(set(lines)) == len(lines)


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("FRAME-1/host/magic", ["FRAME-1/host/magic"]),
        ("frame-1", ["FRAME-1/host/magic", "FRAME-1/join/magic"]),
        ("FRAME-1/join", ["FRAME-1/join/magic"]),
        ("*/join/mag?c", ["FRAME-1/join/magic"]),
        ("plays-guerra", ["GUERRA-1/host/plays-guerra", "GUERRA-1/join/plays-guerra"]),
        ("SYNC-4", CITING_SYNC_4),
        ("[", []),
    ],
)
def test_cases_are_picked_by_name(pattern, names):
    assert [case.name for case in matching(pattern)] == names


def test_passing_gives_0_and_a_line_for_each_case(capsys, dying):
    status, lines, _ = conform(capsys, "--case", PASSING, *dying)
    summary = "1 passed, 0 failed, 0 skipped. The client's games: toprench."
    assert (status, lines) == (0, [f"ok       {PASSING}", summary])


def test_a_failure_gives_1_and_says_what_was_sent_and_expected(capsys, dying):
    status, lines, _ = conform(capsys, "--case", FAILING, *dying)
    assert (status, lines[0]) == (1, f"FAILED   {FAILING}")
    sent, command, expected, got, stderr = (" ".join(line.split()) for line in lines[1:6])
    assert sent.startswith("sent: the record") and 'kind: "coin-open"' in sent
    assert command.startswith("sent: the command verify")
    assert expected.startswith("expected: the event") and 'reason: "bad-coin"' in expected
    assert got == "got: an exit with status 70"
    assert stderr == "stderr: [2Jout of cheese"


def test_the_report_is_given_as_events_and_as_a_file(capsys, dying, tmp_path):
    picked = "--case", PASSING, "--case", FAILING, "--case", "TABU-3/host"
    path = tmp_path / "report.json"
    status, lines, _ = conform(capsys, *picked, "--json", "--report", path, *dying)
    *events, summary = map(json.loads, lines)
    counts = {"games": ["toprench"], "passed": 1, "failed": 1, "skipped": 1}
    assert (status, summary) == (1, {"event": "summary", **counts})
    assert [event.pop("event") for event in events] == ["case"] * 3
    assert [event["outcome"] for event in events] == ["passed", "failed", "skipped"]
    events[1]["records"] = [records()["salt-changed"][0].hex()]
    whole = {"version": 1, "client": dying[1:], **counts, "cases": events}
    assert json.loads(path.read_text()) == whole


def test_a_client_that_lists_no_games_fails_whatever_was_picked(capsys):
    status, lines, _ = conform(capsys, "--case", PASSING, "--", sys.executable, "-S", "-c", "")
    assert (status, lines[0]) == (1, "FAILED   KIT-1/games/lists-games")
    assert lines[-1].startswith("0 passed, 1 failed, 1 skipped.")


def test_wrong_usage_gets_one_sentence_or_two(capsys, tmp_path):
    report = tmp_path / "report.json"
    report.write_text("earlier")
    for arguments, cause in [
        ([], "Give the client's command"),
        (["--report", report, "--", tmp_path / "absent"], "Cannot start"),
        (["--", report], "Cannot start"),
        (["--", ""], "Cannot start"),
        (["--case", "FRAME-99", "--", *PYTHON], "No case matches FRAME-99"),
        (["--report", tmp_path / "no" / "folder", "--", *PYTHON], "its folder does not exist"),
    ]:
        status, lines, err = conform(capsys, *arguments)
        assert (status, lines, err.count("\n")) == (2, [], 1)
        assert cause in err
    assert report.read_text() == "earlier"


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP"])
def test_an_interrupted_kit_takes_its_client_with_it(name, tmp_path):
    command = [*PYTHON, "conform", "--case", "FRAME-1/host", "--", *unruly("hangs", tmp_path)]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as kit:
        while len(list(tmp_path.iterdir())) < 2:
            with pytest.raises(subprocess.TimeoutExpired):
                kit.wait(0.05)
        kit.send_signal(getattr(signal, name))
        assert (kit.wait(60), kit.stderr.read()) == (130, b"")
    assert_all_gone(tmp_path, 2)


def test_every_note_has_its_phrase_in_both_languages():
    assert {f"note.{kind}" for kind in get_args(FindingKind)} == {
        k for k in messages_in("conform") if "note." in k
    }
    for texts in messages_in("conform").values():
        english, spanish = ({part[1] for part in Formatter().parse(t)} - {None} for t in texts)
        assert english == spanish


def test_what_a_client_sent_is_shown_as_one_short_line_of_ascii():
    deep = ["\x1b\x7f\n\u202e" * 500]
    for _ in range(5000):
        deep = [deep]
    for value in deep, {"\x1b[2J": [b"\0" * 10**6] * 1000}, "\x7f\x9b" * 1000:
        text = brief(value)
        assert text.isascii() and text.isprintable() and len(text) < 500
