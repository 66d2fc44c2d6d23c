"""Whatever a seat signs, the Referee accepts it or blames that seat, and raises nothing else."""

import random
from copy import deepcopy

import pytest

from tests.protocol.helpers import copy_of, small_match
from toprench.protocol import GAMES, Rejected
from toprench.protocol.wire.encoding import decode
from toprench.protocol.wire.entries import Entry

VERBS = {verb for game in GAMES.values() for verb in getattr(game, "verbs", ())}
JUNK = [None, True, -1, 0, 1, 2, 9, 127, 2**63, b"", bytes(32), [], [0, 0], {}, *sorted(VERBS)]


def spoilt(value, rng):
    """`value` with one part, at any depth, replaced, dropped or repeated."""
    if not isinstance(value, dict | list) or not value or rng.random() < 0.1:
        return rng.choice(JUNK)
    value = value.copy()
    at = rng.choice(sorted(value) if isinstance(value, dict) else range(len(value)))
    if isinstance(value, list) and rng.random() < 0.2:
        value[at : at + 1] = [value[at]] * rng.choice([0, 2])
    else:
        value[at] = spoilt(value[at], rng)
    return value


@pytest.mark.parametrize("game", GAMES)
def test_spoilt_bodies(game, seed=0, entries=24, tries=12):
    match, rng, reasons = small_match(game, seed), random.Random(seed), set()
    while match.referee.due and len(match.entries) < entries:
        before = copy_of(match)
        seat, body = match.referee.due.seat, decode(Entry.decode(match.step()).body)
        referee = deepcopy(before.referee)
        for _ in range(tries):
            if "move" in body and rng.random() < 0.7:
                wrong = body | {"move": spoilt(body["move"], rng)}
            else:
                wrong = spoilt(body, rng)
            try:
                referee.accept(before.sign(wrong))
                referee = deepcopy(before.referee)
            except Rejected as rejected:
                assert (rejected.seat, referee.head) == (seat, before.referee.head)
                reasons.add(rejected.reason)
    assert len(reasons) > 2
