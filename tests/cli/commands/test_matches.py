"""`matches` says what the three rules make of a home's own records."""

import json

import pytest

from scripts.vectors.record_sets import (
    JUNK,
    as_evidence,
    continued,
    first_where,
    guerra_for_two,
    played_to,
    seated,
)
from tests.cli.screen.bench import drawn, new_shell
from tests.peer.store import homes
from tests.support import Match
from toprench.cli import main
from toprench.cli.screen.pages.menu.matches_page import MatchesPage
from toprench.peer import read_standings
from toprench.peer.store.open_match import OpenMatch
from toprench.protocol import Item, ItemType


@pytest.fixture
def listed(capsys):
    def listed(home):
        """The `match` events, the tallies by name, and the text."""
        assert main(["matches", "--home", str(home), "--json"]) == 0
        events = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
        assert main(["matches", "--home", str(home), "--lang", "en"]) == 0
        tallies = {e["opponent"]: e["results"] for e in events if e["event"] == "tally"}
        return [e for e in events if e["event"] == "match"], tallies, capsys.readouterr().out

    return listed


def stored(home, match, seat=0):
    saved = homes.stored(home, match, seat)
    add(saved, match)
    return saved


def add(saved, match, *items):
    opened = OpenMatch(saved, match.identities[saved.notes.seat], even_if_closed=True)
    for item in items:
        homes.give(opened, item)
    opened.save_notes()
    opened.close()


def table(label):
    return seated(label=label, games=1)


def wins_with_the_last_entry(match, seat):
    chain = match.referee
    return chain.winners == (seat,) and chain.author(chain.count - 1) == seat


def test_a_link_that_dies_at_the_last_tile_leaves_one_winner(tmp_path, listed):
    whole, label = first_where(table, lambda match: wins_with_the_last_entry(match, 1))
    old = played_to(table(label), whole.referee.count - 1)
    new, _ = first_where(lambda n: continued(old, (0, 2), n), lambda m: m.referee.winners == (0,))
    stored(tmp_path / "Ben", whole, 1)
    earlier = stored(tmp_path / "Ana", old)
    add(stored(tmp_path / "Ana", new), new, Item(ItemType.SEAL, new.seal(1)))
    earlier.continue_in(new.header.match_id)

    (bens,), _, text = listed(tmp_path / "Ben")
    assert (bens["result"], bens["unconfirmed"]) == ("won", True)
    assert "unconfirmed: nobody else has sealed it" in text
    (first, second), tallies, text = listed(tmp_path / "Ana")
    assert (first["result"], second["result"]) == ("continued", "friendly")
    assert (second["carried"], second["unconfirmed"]) == ("friendly", False)
    assert second["waits_for"] == [old.header.seats[1].fingerprint]
    assert "it waits for Ben to resign" in text
    assert tallies == {"Ben": {"unfinished": 1}, "Cris": {"unfinished": 1}}
    shell = new_shell(tmp_path / "Ana")
    shell.push(MatchesPage(shell, "matches"))
    assert "friendly" in drawn(shell) and "it waits for Ben to resign" in drawn(shell)
    rows = read_standings(tmp_path.glob("*/matches")).table
    assert [row.name for row in rows if row.won] == ["Ben"]

    add(earlier, old, Item(ItemType.RESIGNATION, old.resignation(1)))
    (_, second), tallies, text = listed(tmp_path / "Ana")
    assert (second["result"], second["carried"], second["waits_for"]) == ("won", "counted", [])
    assert "it counts" in text and tallies == {"Ben": {"won": 1}, "Cris": {"won": 1}}


@pytest.mark.parametrize(("resigner", "result"), [(0, "lost"), (1, "won")])
def test_a_resignation_off_the_chain_decides_a_match_for_two(tmp_path, listed, resigner, result):
    match = guerra_for_two("pair").until("key")
    add(stored(tmp_path, match), match, Item(ItemType.RESIGNATION, match.resignation(resigner)))
    (event,), tallies, _ = listed(tmp_path)
    assert (event["result"], tallies) == (result, {"Ben": {result: 1}})


@pytest.mark.parametrize(("seat", "result"), [(0, "unfinished"), (1, "lost")])
def test_a_resignation_among_three_is_no_draw(tmp_path, listed, seat, result):
    saved = stored(tmp_path, table("three").until("key").resign(1), seat)
    assert listed(tmp_path)[0][0]["result"] == result
    saved.record.write_bytes(saved.record.read_bytes()[:-40])
    assert listed(tmp_path)[0][0]["result"] != "drawn"


def test_a_fork_after_the_end_takes_no_win_away(tmp_path, listed):
    match, _ = first_where(guerra_for_two, lambda m: m.referee.winners == (0,))
    fork = as_evidence(match.sign(JUNK, 1, number=1))
    for seat, result in enumerate(("won", "forked")):
        add(stored(tmp_path / result, match, seat), match, fork)
        assert listed(tmp_path / result)[0][0]["result"] == result


def test_two_who_lost_are_compared_by_their_totals(tmp_path, listed):
    match, _ = first_where(table, lambda m: len(set(m.referee.totals)) == 3)
    seats = sorted(range(3), key=match.referee.totals.__getitem__)
    third, second, first = (match.header.seats[seat].name for seat in seats)
    for seat in seats:
        stored(tmp_path / str(seat), match, seat)
    assert [listed(tmp_path / str(seat))[1] for seat in seats] == [
        {first: {"lost": 1}, second: {"lost": 1}},
        {first: {"lost": 1}, third: {"won": 1}},
        {second: {"won": 1}, third: {"won": 1}},
    ]


def test_one_key_has_one_tally_under_its_latest_name(tmp_path, listed):
    for name in "user", "Zoe":
        stored(tmp_path, Match("guerra", names=("Ana", name), colours=3).until("key").resign(1))
    assert listed(tmp_path)[1] == {"Zoe": {"won": 2}}
