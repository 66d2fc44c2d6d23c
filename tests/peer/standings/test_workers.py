"""Work on several cores gives what one core gives, whatever becomes of the workers."""

import os
import subprocess
import sys
import time

import pytest

from tests.clubs import files_of, write
from tests.support import Match
from toprench.peer import read_standings
from toprench.peer.standings import weighing, workers
from toprench.peer.standings.checking import verify_files
from toprench.peer.standings.workers import Workers
from toprench.protocol import GAMES
from toprench.protocol.match.legs import LegReferee


@pytest.fixture
def started(monkeypatch):
    """The workers that get started. The smallest record is worth one."""
    processes = []
    popen = subprocess.Popen

    def start(*args, **more):
        processes.append(popen(*args, **more))
        return processes[-1]

    monkeypatch.setattr(workers, "_BYTES_FOR_A_WORKER", 1)
    monkeypatch.setattr(subprocess, "Popen", start)
    return processes


@pytest.fixture
def club(tmp_path):
    for name in ("continued-without-a-cheat", "fork-after-the-result"):
        write(tmp_path / name, files_of(name))
    return tmp_path


def test_workers_do_the_work_and_give_the_same_standings(club, started, monkeypatch):
    alone = read_standings([club], cores=1)
    assert (started, alone.matches, len(alone.accusations)) == ([], 2, 2)
    # A stranger's file in the current folder is never imported.
    (club / "msgpack.py").write_text("raise SystemExit")
    monkeypatch.chdir(club)
    monkeypatch.setattr(weighing, "verify_file", None)
    reports = []
    shared = read_standings(sorted(club.glob("*/")), lambda *args: reports.append(args), cores=2)
    assert (shared.table, shared.accusations) == (alone.table, alone.accusations)
    assert len(started) == 2
    assert reports == sorted(reports) and reports[-1][0] == reports[-1][1]


def test_the_games_of_one_match_go_to_workers(tmp_path, started, monkeypatch):
    paths = write(tmp_path, files_of("fork-between-later-copies"))
    alone = verify_files(paths, cores=1)
    taken = []
    take_over = LegReferee.take_over
    monkeypatch.setattr(LegReferee, "take_over", lambda *args: taken.append(take_over(*args)))
    shared = verify_files(paths, cores=2)
    assert len(taken) >= 2
    assert (shared.verdict.outcome, shared.record) == ("forked", alone.record)
    for ours, theirs in zip(shared.verdicts, alone.verdicts, strict=True):
        assert (ours.outcome, ours.head) == (theirs.outcome, theirs.head)
        assert ours.referee.scores == theirs.referee.scores


def test_where_no_worker_starts_the_caller_does_the_work(club, started, monkeypatch):
    alone = read_standings([club], cores=1)
    monkeypatch.setattr(sys, "executable", str(club / "absent"))
    assert read_standings([club], cores=2) == alone
    assert started == []


def test_a_game_that_workers_lack_is_checked_by_the_caller(tmp_path, started, monkeypatch):
    class Skirmish(GAMES["guerra"]):
        name = "skirmish"

    monkeypatch.setitem(GAMES, "skirmish", Skirmish)
    matches = [Match("skirmish", seed, colours=3).until() for seed in range(2)]
    paths = write(tmp_path, [match.record() for match in matches])
    standings = read_standings(paths, cores=2)
    assert (standings.matches, standings.unreadable, started) == (2, [], [])
    assert verify_files(paths[:1], cores=2).verdict.outcome == "valid"


def test_a_worker_that_dies_answers_nothing(started):
    with Workers(1, lambda: None) as pool:
        assert pool.start(abs, -1)() == 1
        answers = [pool.start(os._exit, 1), pool.start(abs, -1)]
        assert [answer() for answer in answers] == [None, None]


def test_ctrl_c_ends_the_workers_without_waiting_for_them(started):
    def interrupt():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), Workers(2, interrupt) as pool:
        answers = [pool.start(time.sleep, 3600) for _ in range(5)]
        answers[0]()
    assert [process.poll() is None for process in started] == [False, False]


def test_small_work_starts_no_worker():
    assert [workers.workers_for(size, 8) for size in (0, 399_999, 400_000, 10**9)] == [0, 0, 2, 8]
    assert workers.workers_for(10**9, 1) == 0
