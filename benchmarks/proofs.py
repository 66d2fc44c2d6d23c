"""The proofs, timed in this process, in processor seconds. Each figure is the best of its runs."""

import random
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from unittest.mock import patch

from tests.support import Match
from toprench.protocol import Guess
from toprench.protocol.crypto import elgamal, group, shuffle, sigma
from toprench.protocol.crypto.elgamal import Ciphertext, Masked
from toprench.protocol.crypto.group import G, Point, add, mul
from toprench.protocol.crypto.hashing import Context, Randomness, hash_to_point, hash_to_scalar

Work = Callable[[], object]

CONTEXT = Context(bytes(32), bytes(32), 0)
SEED = bytes(32)
SECRET = hash_to_scalar("benchmark")
KEY = mul(SECRET, G)


def best(*works: Work, runs: int) -> list[float]:
    """The works take turns, so that a noisy spell falls on all of them."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(runs):
        for work, taken in zip(works, times, strict=True):
            start = time.process_time()
            work()
            taken.append(time.process_time() - start)
    return [min(taken) for taken in times]


def multiplications(count: int) -> Work:
    scalar = group.encode_scalar(SECRET)
    return lambda: [group._times(scalar, KEY) for _ in range(count)]


def _points(label: str, count: int) -> list[Point]:
    return [hash_to_point(label, index) for index in range(count)]


def our_shuffle(size: int) -> Work:
    """Of a bag that is already encrypted: the costlier of a game's two shuffles."""
    inputs = list(map(Ciphertext, _points("a", size), _points("b", size)))

    def work() -> None:
        mixed = shuffle.shuffle(CONTEXT, KEY, inputs, Randomness(SEED, SEED))
        assert shuffle.verify_shuffle(CONTEXT, KEY, inputs, mixed)

    work()
    return work


def group_operations_of(work: Work) -> Work:
    """The same calls to libsodium, with the same arguments, and nothing else."""
    calls: list[Work] = []

    def recorded(operation: Callable[..., Point], *arguments: bytes) -> Point:
        calls.append(partial(operation, *arguments))
        return operation(*arguments)

    with ExitStack() as stack:
        for module in (group, shuffle):
            for name in {"_base", "_times", "add", "sub"} & vars(module).keys():
                spy = partial(recorded, getattr(module, name))
                stack.enter_context(patch.object(module, name, spy))
        work()
    return lambda: [call() for call in calls]


def curdleproofs_shuffle(size: int) -> Work:
    from curdleproofs.crs import CurdleproofsCrs
    from curdleproofs.curdleproofs import (
        N_BLINDERS,
        CurdleProofsProof,
        shuffle_permute_and_commit_input,
    )
    from curdleproofs.util import get_random_point, random_scalar

    crs = CurdleproofsCrs.new(size, N_BLINDERS)
    inputs = [[get_random_point() for _ in range(size)] for _ in range(2)]

    def work() -> None:
        order, k = random.sample(range(size), size), random_scalar()
        *outputs, blinders = shuffle_permute_and_commit_input(crs, *inputs, order, k)
        proof = CurdleProofsProof.new(crs, *inputs, *outputs, order, k, blinders)
        proof.verify(crs, *inputs, *outputs)

    return work


def no_tile_fits(hand: int, candidates: int) -> Work:
    tiles, randomness = _points("tile", candidates), Randomness(SEED, SEED)
    slots = [
        Ciphertext(a, add(tiles[slot], mul(SECRET, a))) for slot, a in enumerate(_points("a", hand))
    ]

    def work() -> None:
        blinds = randomness.scalars("mask", hand)
        masks = [add(tiles[slot], mul(blind, G)) for slot, blind in enumerate(blinds)]
        masked = [Masked(slot, mask, tiles) for slot, mask in zip(slots, masks, strict=True)]
        witnesses = [sigma.Witness(slot, [blind]) for slot, blind in enumerate(blinds)]
        statement = elgamal.membership(KEY, masked)
        proof = elgamal.prove_membership(CONTEXT, statement, SECRET, witnesses, SEED)
        assert sigma.verify(CONTEXT, elgamal.membership(KEY, masked), proof)

    return work


def answer_seconds(feedback: str) -> float:
    """The whole entry for a full guess: made, signed, and checked by both Referees."""
    match, times = Match("toprench", feedback=feedback).until("guess"), []
    for _ in range(100):
        match.step(Guess(tuple(match.rng.sample(range(10), 10))))
        times += best(match.step, runs=1)
    return min(times)


def both_shuffles_seconds(runs: int) -> float:
    """Both entries, each made once and checked by both Referees."""
    matches = (Match("penta", seed).until("shuffle") for seed in range(runs))
    return min(best(partial(match.until, "shares"), runs=1)[0] for match in matches)
