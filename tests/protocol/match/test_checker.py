"""Sharing work between copies, and between cores, changes no verdict."""

import pickle
from dataclasses import replace
from functools import cache
from io import BytesIO
from itertools import pairwise

import pytest

from tests.support import Match, verdict_of
from toprench.peer.staging.fields import body_of
from toprench.protocol import Item, ItemType, Referee
from toprench.protocol.match.checker import CopyChecker
from toprench.protocol.match.legs import LegReferee, check_leg

JUNK = {"kind": "junk", "ext": {}}


class Runner:
    """Checks each leg at once, on a copy as another process would get it."""

    capacity = 1

    def __init__(self):
        self.sound = 0

    def start_leg(self, leg):
        checked = pickle.loads(pickle.dumps(check_leg(pickle.loads(pickle.dumps(leg)))))
        self.sound += checked is not None
        return lambda: checked


def plain(value):
    """Any state as values that can be compared."""
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if hasattr(value, "__dict__") and not isinstance(value, type | str):
        return plain(vars(value))
    return value


@cache
def played(game):
    if game == "toprench":
        return Match(game, seed=2, games=2).until()
    return Match(game, seats=3, colours=3, games=3).until()


def entry(data):
    return Item(ItemType.ENTRY, data)


def variants(match):
    """Records that end or go wrong in and between the games, the shortest first."""
    second, end = match.referee.scores[1].entries, match.referee.count
    resignation = Item(ItemType.RESIGNATION, match.resignation(0))
    for count in (second - 1, second + 7):
        seat = match.referee.author(count)
        rest = list(map(entry, match.entries[count:]))
        resign = {"kind": "resign", "ext": {}, "resignation": resignation.data}
        again = body_of(match.entries[count]) | {"ext": {"again": True}}
        yield match.record(count=count)
        yield match.record(entry(match.sign(JUNK, seat, number=count)), *rest, count=count)
        yield match.record(Item(ItemType.EVIDENCE, match.entries[count]), *rest, count=count)
        yield match.record(entry(match.sign(resign, seat, number=count)), *rest, count=count)
        yield match.record(entry(match.sign(again, seat, number=count)), *rest, count=count)
    yield match.record(count=second + 1)
    yield match.record(resignation, *rest, count=count)
    yield match.record(resignation, resignation, *rest, count=count)
    yield match.record()
    yield match.record(*rest[1:], count=count)
    yield match.record()[:-3]
    yield match.record(Item(ItemType.SEAL, match.seal(1)))
    yield match.record(entry(match.sign(JUNK, 0, number=end)))
    yield match.record() + bytes(5)


@pytest.mark.parametrize(("game", "step"), [("guerra", 1), ("toprench", 7)])
def test_each_record_gets_the_verdict_and_the_state_that_it_gets_alone(game, step):
    files = list(variants(played(game)))[::step]
    runner = Runner()
    checker = CopyChecker(runner)
    # All are checked first, since a later record must not change an earlier one's Referee.
    verdicts = [checker.verify(BytesIO(data)) for data in files]
    assert runner.sound >= 3
    assert len({verdict.outcome for verdict in verdicts}) >= 2
    for data, verdict in zip(files, verdicts, strict=True):
        assert plain(verdict) == plain(verdict_of(data))


@pytest.fixture
def judged(monkeypatch):
    """The entries that any Referee judges."""
    entries = []
    accept = Referee.accept
    monkeypatch.setattr(
        Referee, "accept", lambda *args: (entries.append(args[1]), accept(*args))[1]
    )
    return entries


def test_each_entry_is_judged_exactly_once(judged):
    match = played("guerra")
    judged.clear()
    runner = Runner()
    checker = CopyChecker(runner)
    seal = Item(ItemType.SEAL, match.seal(1))
    for data in (match.record(count=20), match.record(), match.record(seal)):
        checker.verify(BytesIO(data))
    assert sorted(judged) == sorted(match.entries)
    assert runner.sound == 3


def test_a_copy_with_another_signature_is_not_taken_on_trust():
    match = played("guerra")
    checker = CopyChecker()
    checker.verify(BytesIO(match.record()))
    signature = match.entries[9][37:101]
    forged = match.record().replace(signature, bytes(64))
    assert checker.verify(BytesIO(forged)).reason == "bad-signature"


def test_a_leg_is_taken_over_only_where_it_begins():
    match = played("guerra")
    legs = []
    runner = Runner()
    runner.start_leg = lambda leg: (legs.append(leg), lambda: None)[1]
    assert CopyChecker(runner).verify(BytesIO(match.record())).outcome == "valid"
    referee = LegReferee(match.header)
    for leg, later in pairwise(legs):
        for data in match.entries[referee.count : leg.count]:
            referee.accept(data)
        assert referee.stands_before(leg)
        assert not referee.stands_before(later)
        for wrong in ({"number": leg.number + 3}, {"count": leg.count + 1}, {"head": bytes(32)}):
            assert not referee.stands_before(replace(leg, **wrong))
        referee.accept(leg.entries[0])
        assert not referee.stands_before(replace(leg, count=referee.count, head=referee.head))
