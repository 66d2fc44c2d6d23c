import random
from dataclasses import replace

import pytest

from toprench.peer.cheats import CHEATS
from toprench.peer.cheats.rehearsal import rehearse
from toprench.protocol import Reason, Rejected
from toprench.protocol.crypto import sigma
from toprench.protocol.crypto.signing import verifies
from toprench.protocol.match.referee import Referee
from toprench.protocol.match.shared_proofs import SharedProofs
from toprench.protocol.wire import entries

OF_PROOFS = (
    Reason.BAD_BAG_KEY, Reason.BAD_SHUFFLE, Reason.FALSE_SHARE, Reason.TILE_NOT_HELD,
    Reason.TILE_FITS, Reason.NOT_A_PERMUTATION,
)  # fmt: skip
# One cheat for each kind of proof.
FALSE_PROOFS = list(
    {c.reason: name for name, c in CHEATS.items() if c.reason in OF_PROOFS}.values()
)


@pytest.fixture
def verified(monkeypatch):
    """The name of each statement that is really verified."""
    names = []
    verify = sigma.verify

    def counting(context, statement, proof):
        names.append(statement.name)
        return verify(context, statement, proof)

    monkeypatch.setattr(sigma, "verify", counting)
    return names


def follow(staged, proofs):
    referee = Referee(staged.header, proofs)
    return referee, [referee.accept(entry) for entry in staged.entries]


def test_each_proof_is_verified_once_between_those_who_share_and_again_by_anyone_else(verified):
    staged = rehearse(CHEATS["walk-away"], 0, random.Random(0))
    verified.clear()
    alone, events = follow(staged, None)
    once = list(verified)
    assert {"key", "shuffle", "shares", "show"} <= set(once)

    proofs = SharedProofs()
    for _ in range(3):
        referee, seen = follow(staged, proofs)
        assert (seen, referee.stage.slots) == (events, alone.stage.slots)
    assert verified == 2 * once

    follow(staged, None)
    assert verified == 3 * once


@pytest.mark.parametrize("name", FALSE_PROOFS)
def test_every_seat_refuses_a_false_proof(name):
    staged = rehearse(CHEATS[name], 1, random.Random(1))
    proofs = SharedProofs()
    for _ in range(3):
        referee, _ = follow(staged, proofs)
        with pytest.raises(Rejected) as rejected:
            referee.accept(staged.evidence)
        assert (rejected.value.reason, rejected.value.seat) == (CHEATS[name].reason, 1)


def test_a_pass_counts_only_for_that_proof_of_that_entry():
    proofs = SharedProofs()
    assert proofs.check(b"entry", "shows", lambda: True)
    assert not proofs.check(b"entry", "lacks", lambda: False)
    assert not proofs.check(b"other", "shows", lambda: False)


def test_the_oldest_pass_is_forgotten_and_so_verified_again():
    proofs = SharedProofs(most=2)
    for entry in b"a", b"b", b"c":
        proofs.check(entry, "key", lambda: True)
    known = [proofs.check(entry, "key", lambda: False) for entry in (b"a", b"b", b"c")]
    assert known == [False, True, True]


def test_a_signature_is_verified_once_and_vouches_for_no_other(monkeypatch):
    staged = rehearse(CHEATS["walk-away"], 0, random.Random(0))
    signatures = []

    def counting(key, signature, message):
        signatures.append(signature)
        return verifies(key, signature, message)

    monkeypatch.setattr(entries, "verifies", counting)
    proofs = SharedProofs()
    for _ in range(3):
        follow(staged, proofs)
    assert len(signatures) == len(staged.entries)

    forged = replace(entries.Entry.decode(staged.entries[0]), signature=signatures[1])
    with pytest.raises(Rejected) as rejected:
        Referee(staged.header, proofs).accept(forged.encode())
    assert rejected.value.reason is Reason.BAD_SIGNATURE
