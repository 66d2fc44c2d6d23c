import random
import subprocess
import sys

import pytest

from tests.messages import messages_in
from tests.support import verdict_of
from toprench.peer.cheats import CHEATS, dealing
from toprench.peer.cheats.chain import frame
from toprench.peer.cheats.rehearsal import rehearse
from toprench.protocol import Outcome, Reason
from toprench.protocol.crypto import sigma
from toprench.protocol.crypto.hashing import Context
from toprench.protocol.wire.encoding import as_proof, decode
from toprench.protocol.wire.entries import Entry

PROVABLE = [name for name in CHEATS if name not in ("walk-away", "framing")]


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("name", PROVABLE)
def test_a_cheat_is_stopped_at_its_entry_and_the_record_shows_it(name, seat):
    cheat = CHEATS[name]
    staged = rehearse(cheat, seat, random.Random(seat))
    expected = (cheat.outcome, cheat.reason, seat, Entry.decode(staged.evidence).number)
    for found in staged.rejected, verdict_of(staged.record):
        assert (found.outcome, found.reason, found.seat, found.entry) == expected


@pytest.mark.parametrize("seat", [0, 1])
def test_walking_away_leaves_a_record_of_who_was_due_and_behind(seat):
    staged = rehearse(CHEATS["walk-away"], seat, random.Random(seat))
    verdict = verdict_of(staged.record)
    assert (verdict.outcome, verdict.seat, staged.rejected) == (Outcome.UNFINISHED, None, None)
    assert verdict.referee.due == (seat, "move")
    hands = verdict.referee.game.hands
    assert len(hands[1 - seat]) == 1 < len(hands[seat])


def test_framing_blames_nobody():
    staged = rehearse(CHEATS["framing"], 1, random.Random(0))
    verdict = verdict_of(staged.record)
    assert (verdict.outcome, verdict.reason) == (Outcome.DAMAGED, Reason.BAD_SIGNATURE)
    assert (verdict.seat, staged.rejected) == (None, None)
    assert verdict.referee.due == (0, "answer")


def test_framing_works_on_a_record_without_answers():
    record = rehearse(CHEATS["identity-key"], 1, random.Random(0)).record
    verdict = verdict_of(frame(record, 0))
    assert (verdict.outcome, verdict.seat) == (Outcome.DAMAGED, None)
    with pytest.raises(ValueError, match="no entry"):
        frame(record, 2)


def test_the_weak_challenge_forgery_would_fool_a_weak_challenge(monkeypatch):
    staged = rehearse(CHEATS["weak-challenge"], 1, random.Random(1))
    referee = verdict_of(staged.record).referee
    body = decode(Entry.decode(staged.evidence).body)
    context = Context(staged.header.match_id, referee.head, 1)
    statement = referee.stage.sharing(1, body["shares"])
    assert not sigma.verify(context, statement, as_proof(body["proof"]))
    monkeypatch.setattr(sigma, "digest", lambda at, said: dealing.weak_digest(at, said.name))
    assert sigma.verify(context, statement, as_proof(body["proof"]))


def test_a_rehearsal_follows_from_its_seed():
    script = (
        "import random\n"
        "from toprench.peer.cheats import CHEATS\n"
        "from toprench.peer.cheats.rehearsal import rehearse\n"
        "print(rehearse(CHEATS['tile-not-held'], 0, random.Random(5)).record.hex())"
    )
    there = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    here = rehearse(CHEATS["tile-not-held"], 0, random.Random(5)).record
    assert bytes.fromhex(there.decode()) == here


def test_each_cheat_has_its_words():
    assert list(messages_in("cheats")) == list(CHEATS)
