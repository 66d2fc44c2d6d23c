"""What a client lists decides which cases it gets, and in which game."""

import pytest

from tests.peer.conformance.clients import named, run_kit
from toprench.peer.conformance.catalogue import CASES
from toprench.peer.conformance.findings import Mismatch, Note, Skip
from toprench.peer.conformance.listing import Listing

SECOND = {
    "games": ["penta", "toprench", "chess"],
    "verifies": ["limbo", "tabu"],
    "joins": ["limbo"],
    "features": ["table", "example.org/x", 7],
}


def game_or_skip(name, event):
    (case,) = named(name)
    try:
        return case.game_for(Listing.read(event))
    except Skip as skip:
        return skip.why


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("FRAME-1/host/magic", "toprench"),
        ("TABU-3/verify/tabu", "tabu"),
        ("TABU-3/join/plays-tabu", Note("needs-game", "tabu")),
        ("GIFT-2/verify/table-gift-changed", "limbo"),
        ("LOBBY-2/join/sits", "limbo"),
        ("SEATS-1/join/plays-penta-for-3", Note("needs-game", "penta")),
        ("LOBBY-2/host/signature", Note("needs-listed", "hosts")),
        ("WATCH-2/watch/comes-late", Note("needs-listed", "watches")),
        ("SYNC-1/join/catches-up", Note("needs-listed", "redial")),
    ],
)
def test_a_case_takes_a_game_from_the_list_for_its_use(name, expected):
    assert game_or_skip(name, SECOND) == expected


def test_a_client_for_two_skips_all_that_is_about_tables():
    event = {"games": ["toprench", "basic", "solitaire", "penta", "tabu", "guerra", "limbo"]}
    run = [case for case in CASES if isinstance(game_or_skip(case.name, event), str)]
    families = {name.split("-")[0] for case in run for name in (case.requirement, *case.also)}
    tables = "LOBBY RELAY SEAL SAY SEATS CHECK GIFT CARRY NEXT FEAT WATCH CLOCK"
    assert "PENTA" in families and families.isdisjoint(tables.split())


@pytest.mark.parametrize(
    "event",
    [
        {},
        {"games": []},
        {"games": ["chess"]},
        {"games": "penta"},
        {"verifies": ["penta"]},
        {"games": ["penta"], "features": "table"},
        {"games": ["penta"], "joins": ["penta"]},
        {"games": ["penta"], "watches": ["limbo"], "features": ["table"]},
    ],
)
def test_a_listing_that_breaks_the_contract_fails(event):
    with pytest.raises(Mismatch):
        Listing.read(event)


def test_a_client_may_only_verify():
    event = {"games": [], "verifies": ["penta"]}
    assert game_or_skip("COIN-1/verify/salt-changed", event) == "penta"
    assert game_or_skip("FRAME-1/host/magic", event).kind == "needs-game"


def test_a_client_with_one_game_is_tested_in_that_game(ours):
    expected = {
        "KIT-1/verify/toprench-as-listed": "passed",
        "KIT-1/join/game-not-played": "passed",
        "CHAIN-4/verify/second-commit": "passed",
        "BAG-3/join/cheat-false-share": "passed",
        "LOBBY-2/join/sits": "passed",
        "TOP-3/verify/cheat-wrong-count": "skipped",
    }
    results = run_kit(ours("guerra-alone"), named(*expected))
    assert {name: result.outcome for name, result in results.items()} == expected
