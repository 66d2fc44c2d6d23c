"""`demo` at a table."""

from dataclasses import replace

import pytest

from tests.cli.program import events_in, run_here
from toprench.peer.cheats import tables


def test_a_cheat_at_a_table_is_told_from_what_the_guests_saw(tmp_path):
    done = run_here(tmp_path, "demo", "--cheat", "two-headers", "--json")
    events = {event["event"]: event for event in events_in(done)}
    assert events["check"]["digits"] in events["stopped"]["message"]
    assert (events["verdict"]["reason"], done.returncode) == ("other-match", 3)


def test_a_cheat_that_was_not_seen_to_fail_is_called_a_bug(tmp_path, monkeypatch):
    unseen = replace(tables.TABLE_CHEATS["two-headers"], test=lambda witnesses: None)
    monkeypatch.setitem(tables.TABLE_CHEATS, "two-headers", unseen)
    monkeypatch.setattr(tables, "_PATIENCE_SECONDS", 0)
    done = run_here(tmp_path, "demo", "--cheat", "two-headers")
    assert "That is a bug" in done.err and done.returncode == 1


def test_bots_fill_a_table_and_all_seal_its_record(tmp_path):
    done = run_here(tmp_path, "demo", "guerra", "--players", 6, "--colours", 3, "--json")
    verdict = events_in(done)[-1]
    assert (verdict["verdict"], verdict["confirmed"]) == ("valid", list(range(6)))
    assert len({seat["name"] for seat in verdict["seats"]}) == 6


def test_a_cheat_refuses_another_number_of_players(tmp_path):
    done = run_here(tmp_path, "demo", "--cheat", "league", "--players", 3)
    assert "cannot take --players" in done.err and done.returncode == 2


def test_the_text_names_each_record_and_the_cache_stays_empty(tmp_path, user_cache):
    done = run_here(tmp_path, "demo", "--cheat", "two-chains")
    records = list(tmp_path.rglob("*.toprench"))
    assert [str(record) in done.out for record in records] == [True, True]
    assert list(user_cache.iterdir()) == []


@pytest.mark.parametrize("cheat", ["walk-away", "hands-swapped"])
def test_a_demo_suggests_no_resume_that_would_fail(tmp_path, cheat):
    done = run_here(tmp_path, "demo", "--cheat", cheat)
    assert "Verdict: unfinished" in done.out and "toprench resume" not in done.out


def test_a_verdict_on_several_records_can_be_repeated(tmp_path):
    shown = events_in(run_here(tmp_path, "demo", "--cheat", "two-chains", "--json"))[-1]
    again = events_in(run_here(tmp_path, "verify", *shown["records"], "--json"))[-1]
    assert (again, again["verdict"], len(again["records"])) == (shown, "forked", 2)
