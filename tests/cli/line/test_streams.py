"""Standard streams that are closed, full or oddly cut, and files that fail as they are used."""

import json
import os
import subprocess
import sys

import pytest

from tests.cli.program import LOCAL, Program, events_in, launch, run
from tests.support import Match
from toprench.protocol import Item, ItemType

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full, /proc or rlimits")


def spoiled(home, *args, **streams):
    streams = {"stdin": subprocess.DEVNULL, "stderr": subprocess.PIPE} | streams
    done = subprocess.run(**launch(home, args, None), **streams, timeout=60)
    return done.returncode, (done.stderr or b"").decode()


@pytest.fixture
def record(tmp_path):
    (tmp_path / "record").write_bytes(Match(colours=4).until().record())
    return tmp_path / "record"


@linux
@pytest.mark.parametrize("closed", [1, 2])
def test_a_closed_stream_does_not_change_a_verdict(tmp_path, record, closed):
    assert spoiled(tmp_path, "verify", record, preexec_fn=lambda: os.close(closed)) == (0, "")


@linux
def test_a_full_stream_accuses_nobody(tmp_path, record):
    with open("/dev/full", "wb") as full:
        assert spoiled(tmp_path, "verify", tmp_path / "absent", stderr=full) == (3, "")
        status, said = spoiled(tmp_path, "inspect", record, stdout=full)
    assert (status, said.partition(":")[0]) == (2, "Cannot write the output")


def test_a_reader_that_leaves_stops_a_match_but_not_a_verdict(tmp_path):
    match = Match()
    (tmp_path / "cheat").write_bytes(match.record(Item(ItemType.EVIDENCE, match.sign(b"\xc1"))))
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        assert spoiled(tmp_path, "verify", tmp_path / "cheat", stdout=pipe) == (1, "")
        assert spoiled(tmp_path, "play", "solitaire", "--bot", "easy", stdout=pipe) == (4, "")


@linux
@pytest.mark.parametrize("command", ["verify", "replay", "inspect"])
def test_a_file_that_opens_but_cannot_be_read_is_named(tmp_path, command):
    done = run(tmp_path, command, "/proc/self/mem")
    assert (done.returncode, done.err.partition(":")[0]) == (3, "Cannot read /proc/self/mem")


def test_a_script_that_has_ended_does_not_outstay_its_opponent(tmp_path):
    with (
        Program(tmp_path / "host", "host", *LOCAL) as host,
        Program(tmp_path / "guest", "join", *host.table()) as guest,
    ):
        host.answer("random")
        host.end_input()
        guest.answer("quit")
        assert (guest.status(), host.status()) == (4, 4)


def test_a_script_is_not_left_waiting_after_a_bad_code(tmp_path):
    with Program(tmp_path, "join", "--address", "127.0.0.1:1") as guest:
        guest.type("12")
        assert (guest.status(), guest.events) == (2, [])


def test_undo_gets_past_a_forced_move_and_board_is_an_event(tmp_path):
    events = events_in(run(tmp_path, "play", "solitaire", "--json", typed="auto\nundo\nboard\n"))
    names = [event["event"] for event in events if not event.get("replayed")]
    assert names[-5:] == ["auto", "asked", "board", "asked", "verdict"]


@linux
def test_after_a_failed_write_the_verdict_is_that_of_the_record(tmp_path):
    import resource

    # Loading libsodium writes a file, so the cap comes after it.
    with Program(tmp_path, "play", "solitaire") as player:
        player.until("asked")
        [path] = tmp_path.glob("matches/*")
        size = path.stat().st_size
        resource.prlimit(player.process.pid, resource.RLIMIT_FSIZE, (size + 9, size + 9))
        player.type("1")
        assert player.status() == 4
    told, found = player.events[-1], json.loads(run(tmp_path, "verify", path, "--json").out)
    assert told | {"continuations": []} == found
