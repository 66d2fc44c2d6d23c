"""Each cheat of a table's host against real Peers, on a network in memory and a mock clock."""

import re
from dataclasses import replace

import pytest

from tests.protocol.helpers import match_at
from tests.support import ROOT
from toprench.cli.locale import Words
from toprench.peer import updates
from toprench.peer.cheats import hosting
from toprench.peer.cheats.hosting import tiles_opened
from toprench.peer.cheats.tables import TABLE_CHEATS, HonestTable
from toprench.peer.staging.staged_match import NAMES
from toprench.peer.standings.checking import verify_files
from toprench.protocol import Outcome, Reason
from toprench.protocol.match.replica import Replica

# What the honest players' records give together: the verdict, its reason, and the seat blamed.
VERDICTS = {
    "false-gift": (Outcome.CHEATED, Reason.FALSE_GIFT, {0}),
    "gift-from-receiver": (Outcome.CHEATED, Reason.FALSE_GIFT, {0}),
    "league": (Outcome.CHEATED, Reason.TILE_NOT_HELD, {0, 2, 3, 4, 5}),
    "two-chains": (Outcome.FORKED, Reason.FORK, {0}),
    "two-headers": (Outcome.DAMAGED, Reason.OTHER_MATCH, {None}),
    "header-twice": (Outcome.UNFINISHED, None, {None}),
    "early-resignation": (Outcome.UNFINISHED, None, {None}),
    "forged-chat": (Outcome.VALID, None, {None}),
    "forged-seal": (Outcome.UNFINISHED, None, {None}),
    "false-score": (Outcome.UNFINISHED, None, {None}),
    "hands-swapped": (Outcome.UNFINISHED, None, {None}),
}


async def attempt_of(cheat, tmp_path):
    return await HonestTable(cheat, NAMES, [tmp_path / name for name in NAMES]).play()


@pytest.mark.parametrize("name", TABLE_CHEATS)
async def test_the_honest_players_stop_it(name, network, tmp_path, autojump_clock):
    attempt = await attempt_of(TABLE_CHEATS[name], tmp_path)
    assert attempt.defence is not None
    assert attempt.tiles_seen == (0 if name in ("league", "hands-swapped") else None)
    records = [record for witness in attempt.witnesses for record in witness.records]
    verdict = verify_files(records).verdict
    outcome, reason, blamed = VERDICTS[name]
    assert (verdict.outcome, verdict.reason) == (outcome, reason)
    assert verdict.seat in blamed
    for language in "en", "es":
        words = Words(language)
        assert words(f"table_cheats.{name}")
        assert words(f"table_cheats.stopped.{attempt.defence.kind}", **attempt.defence.facts)


def test_the_manual_has_each_with_its_verdict():
    manual = (ROOT / "docs" / "cheats.md").read_text(encoding="utf-8")
    section = manual.split("## At a table")[1].split("\n## ")[0]
    rows = re.findall(r"^\| `(.+?)` \| .+ \| `(\w+)` \|$", section, re.MULTILINE)
    assert rows == [(name, VERDICTS[name][0]) for name in TABLE_CHEATS]


async def test_an_honest_host_passes_none_of_the_tests(network, tmp_path, autojump_clock):
    async def honest(host):
        await (await host.open_table(*host.victims)).finish()

    attempt = await attempt_of(replace(TABLE_CHEATS["forged-chat"], trick=honest), tmp_path)
    assert [witness.verdict.outcome for witness in attempt.witnesses] == [Outcome.VALID] * 2
    for cheat in TABLE_CHEATS.values():
        assert cheat.test(attempt.witnesses[: cheat.honest]) is None


async def test_a_true_score_is_taken_up(network, tmp_path, autojump_clock, monkeypatch):
    monkeypatch.setattr("toprench.peer.cheats.hosting._STOLEN_POINTS", 0)
    attempt = await attempt_of(TABLE_CHEATS["false-score"], tmp_path)
    assert attempt.defence is None
    assert all(witness.told(updates.RematchOffered) for witness in attempt.witnesses)


async def test_a_guest_that_forgot_what_it_signed_would_give_its_whole_hand_away(
    network, tmp_path, autojump_clock, monkeypatch
):
    provers = []
    prover_of = hosting._prover
    monkeypatch.setattr(hosting, "_prover", lambda t: provers.append(prover_of(t)) or provers[-1])
    monkeypatch.setattr(Replica, "recall", lambda self, item: None)
    attempt = await attempt_of(TABLE_CHEATS["hands-swapped"], tmp_path)
    assert (attempt.defence, attempt.tiles_seen) == (None, 5)
    (witness,) = attempt.witnesses
    views = [changed.view for changed in witness.told(updates.Changed)]
    dealt = next(view.hand for view in views if view.hand and view.number == views[-1].number)
    assert set(provers[-1].hand()) == set(dealt)


def test_with_the_last_key_too_a_league_would_read_every_tile():
    match = match_at("move", seats=3)
    bag, game = match.referee.stage, match.referee.game
    keys = [player._bag_prover._secret for player in match.players]
    assert tiles_opened(bag, keys, game.hands[2]) == 5
    assert tiles_opened(bag, keys[:2], game.hands[2]) == 0
    match = match_at("move", "guerra", seats=3)
    keys = [player._bag_prover._secret for player in match.players]
    assert [tiles_opened(match.referee.stage, keys[:n], range(9)) for n in (2, 3)] == [0, 9]
