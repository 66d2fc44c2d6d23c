"""What the protocol's tests share."""

import random
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace
from functools import cache

import pytest

from tests.support import Match
from toprench.protocol import Fault, Rejected
from toprench.protocol.crypto.group import ORDER, G, mul
from toprench.protocol.crypto.hashing import Context

CONTEXT = Context(b"m" * 32, b"p" * 32, 0)
OTHER_CONTEXTS = [
    replace(CONTEXT, match_id=b"M" * 32),
    replace(CONTEXT, previous=b"P" * 32),
    replace(CONTEXT, seat=1),
]
SEED = bytes(range(32))
FEW_COLOURS = {"penta": 4, "tabu": 4, "limbo": 4, "guerra": 3, "basic": 3, "solitaire": 3}


def scalars(count, seed=0):
    rng = random.Random(seed)
    return [rng.randrange(1, ORDER) for _ in range(count)]


def points(count, seed=100):
    return [mul(scalar, G) for scalar in scalars(count, seed)]


def flipped(data, at=0, bits=1):
    changed = bytearray(data)
    changed[at] ^= bits
    return bytes(changed)


def each_changed(items, change):
    """`items`, once for each of them, with that one changed."""
    for at, item in enumerate(items):
        yield [*items[:at], change(item), *items[at + 1 :]]


@contextmanager
def fault(reason, kind=Fault):
    with pytest.raises(kind) as caught:
        yield caught
    assert caught.value.reason is reason


def copy_of(match):
    return deepcopy(match, {id(kept): kept for kept in (match.header, *match.identities)})


def small_match(game="penta", seed=0, **options):
    if game in FEW_COLOURS:
        options.setdefault("colours", FEW_COLOURS[game])
    return Match(game, seed, **options)


@cache
def _reached(kind, game, seed, options):
    return small_match(game, seed, **dict(options)).until(kind)


def match_at(kind, game="penta", seed=0, **options):
    """A small match in which an entry of this kind is due; with None, one that is over."""
    return copy_of(_reached(kind, game, seed, tuple(options.items())))


def refuses(match, entry, reason, seat):
    """The Referee rejects the entry, blames `seat`, and stays where it was."""
    referee = match.referee
    before = referee.count, referee.head, referee.due
    with fault(reason, Rejected) as caught:
        referee.accept(entry)
    assert (caught.value.entry, caught.value.seat) == (referee.count, seat)
    assert (referee.count, referee.head, referee.due) == before


def refuses_body(match, body, reason):
    refuses(match, match.sign(body), reason, match.referee.due.seat)
