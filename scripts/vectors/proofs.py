"""Vectors for spec/proofs.md: each statement with its inputs, witness, nonces and commitments."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from toprench.peer.staging.dice import Dice
from toprench.peer.staging.fields import flipped
from toprench.protocol.crypto import elgamal, matrix, shuffle, sigma
from toprench.protocol.crypto.elgamal import Ciphertext, Masked
from toprench.protocol.crypto.group import ORDER, G, add, encode_scalar, mul, reduce_scalar
from toprench.protocol.crypto.hashing import Context, Randomness, hash64, prf
from toprench.protocol.crypto.sigma import Statement, Witness
from toprench.protocol.games.tiles import Tile, all_tiles
from toprench.protocol.match.bag import tile_point
from toprench.protocol.wire.encoding import encode_proof

from .case import Case, case

Inputs = dict[str, Any]

_DICE = Dice("proofs")
CONTEXT = Context(_DICE.randbytes(32), _DICE.randbytes(32), 1)
SEED, SALT = _DICE.randbytes(32), _DICE.randbytes(32)
RANDOM = Randomness(SEED, CONTEXT.previous)
SECRET = RANDOM.scalar("bag-key")
KEY = mul(SECRET, G)
TILES = [Tile(1, 2), Tile(0, 0)]
SLOTS = [
    Ciphertext(mul(blind, G), add(tile_point(tile), mul(blind, KEY)))
    for tile in TILES
    for blind in [_DICE.randrange(ORDER)]
]


@dataclass(frozen=True)
class Claimed:
    """`steps` are values that the prover works out on the way to the statement."""

    inputs: Inputs
    statement: Statement
    witnesses: Sequence[Witness]
    steps: Inputs


def _with_key(statement: Statement, **inputs: object) -> Claimed:
    return Claimed({"key": KEY, **inputs}, statement, [Witness(0, [SECRET])], {})


def _key(secret: int = SECRET) -> Claimed:
    return replace(_with_key(elgamal.possession(KEY)), witnesses=[Witness(0, [secret])])


def _shares(error: int = 0) -> Claimed:
    shares = [mul(SECRET, SLOTS[0].a), mul(SECRET + error, SLOTS[1].a)]
    return _with_key(elgamal.sharing(KEY, SLOTS, shares), ciphertexts=SLOTS, shares=shares)


def _show(tiles: Sequence[Tile] = TILES) -> Claimed:
    statement = elgamal.showing(KEY, list(zip(SLOTS, map(tile_point, tiles), strict=True)))
    return _with_key(statement, ciphertexts=SLOTS, tiles=tiles)


def _bits(first: int = 0) -> Claimed:
    values = [first, *matrix.permutation_bits([3, 1, 4, 0, 5, 9, 2, 6, 8, 7])[1:]]
    blinds = matrix.blinds_from(SALT, 100)
    cells = matrix.commit_all(values, blinds)
    witnesses = [Witness(min(v, 1), [blind]) for v, blind in zip(values, blinds, strict=True)]
    return Claimed({"cells": cells}, matrix.all_bits(cells), witnesses, {"salt": SALT})


def _no_fit(masked: Tile = TILES[0], listed: Tile = TILES[0]) -> Claimed:
    """The first slot's mask hides `masked`, and its candidates have `listed`."""
    lists = [[Tile(0, 1), listed, Tile(2, 2)], [TILES[1]]]
    numbers = [3, 11]
    blinds = [RANDOM.scalar("mask", number) for number in numbers]
    masks = [add(tile_point(t), mul(r, G)) for t, r in zip([masked, TILES[1]], blinds, strict=True)]
    slots = map(Masked, SLOTS, masks, ([tile_point(t) for t in tiles] for tiles in lists))
    witnesses = [Witness(0, [SECRET, -blinds[0], -blinds[1]])]
    witnesses += Witness(1, blinds[:1]), Witness(0, blinds[1:])
    inputs = {"key": KEY, "ciphertexts": SLOTS, "masks": masks, "candidates": lists}
    return Claimed(inputs, elgamal.membership(KEY, list(slots)), witnesses, {"slots": numbers})


def _shuffle(duplicate: bool = False) -> Claimed:
    bag = [Ciphertext(mul(0, G), tile_point(tile)) for tile in all_tiles(2)]
    n = len(bag)
    order, masks = RANDOM.permutation("shuffle-order", n), RANDOM.scalars("shuffle-mask", n)
    outputs = shuffle.mix(KEY, [bag[duplicate], *bag[1:]], order, masks)
    made = shuffle.prove_mix(CONTEXT, KEY, bag, outputs, order, masks, RANDOM)
    points = chain(*bag, *outputs, made.commitments)
    bound = hash64("shuffle-weights", *CONTEXT.fields(), KEY, n, *points)
    u = shuffle._weights(CONTEXT, KEY, bag, outputs, made.commitments)
    r, s = RANDOM.scalars("shuffle-commitment", n), RANDOM.scalars("shuffle-link", n)
    v, t = [u[j] for j in order], 0
    for weight, blind in zip(v, s, strict=True):
        t = weight * t + blind
    secrets = [*v, *s, sum(r), t, _dot(u, r), -_dot(v, masks)]
    inputs = {"key": KEY, "ciphertexts": bag, "outputs": outputs}
    inputs |= {"commitments": made.commitments, "links": made.links}
    steps = {"order": order, "bound": bound, "weights": list(map(encode_scalar, u))}
    return Claimed(inputs, shuffle._statement(KEY, bag, made, u), [Witness(0, secrets)], steps)


def _gift(tile: Tile = TILES[0], *, borrowed: bool = False) -> Claimed:
    """The first slot given as `tile`. A `borrowed` A' is that of the second slot."""
    receiver = mul(RANDOM.scalar("bag-key", 1), G)
    blind = RANDOM.scalar("gift", 3)
    new = elgamal.encrypt(receiver, tile_point(tile), blind)
    if borrowed:
        new = new._replace(a=SLOTS[1].a)
    inputs = {"key": KEY, "ciphertexts": [SLOTS[0], new], "receiver": receiver}
    statement = elgamal.giving(KEY, SLOTS[0], receiver, new)
    return Claimed(inputs, statement, [Witness(0, [SECRET, blind])], {"slots": [3]})


def _dot(first: Sequence[int], second: Sequence[int]) -> int:
    return sum(a * b for a, b in zip(first, second, strict=True))


def _commitments(statement: Statement, proof: Sequence[int]) -> Iterator[bytes]:
    scalars = iter(proof[1:])
    for clause in statement.clauses:
        rest = proof[0]
        for number, relation in enumerate(clause, 1):
            challenge = next(scalars) if number < len(clause) else rest
            rest -= challenge
            responses = [next(scalars) for _ in range(relation.secrets)]
            yield from sigma.commitments(relation, responses, challenge)


def _given(claimed: Claimed) -> Inputs:
    proof = sigma.prove(CONTEXT, claimed.statement, claimed.witnesses, SEED)
    place = {"match_id": CONTEXT.match_id, "previous": CONTEXT.previous, "seat": CONTEXT.seat}
    name = claimed.statement.name
    return {"statement": name, **place, "inputs": claimed.inputs, "proof": encode_proof(proof)}


def _true(claimed: Claimed, requirement: str = "PROOF-2") -> Case:
    digest = sigma.digest(CONTEXT, claimed.statement)
    witnesses = [[b, *map(encode_scalar, secrets)] for b, secrets in claimed.witnesses]
    key = prf(SEED, "nonce-key", digest, *chain(*witnesses))
    proof = sigma.prove(CONTEXT, claimed.statement, claimed.witnesses, SEED)
    return case(
        requirement,
        claimed.statement.name,
        **_given(claimed),
        seed=SEED,
        **claimed.steps,
        digest=digest,
        witnesses=witnesses,
        nonce_key=key,
        first_nonces=[encode_scalar(reduce_scalar(prf(key, "nonce", i))) for i in range(2)],
        r=list(_commitments(claimed.statement, proof)),
    )


def cases() -> Iterator[Case]:
    yield from map(_true, (_key(), _shares(), _show(), _bits(), _shuffle(), _no_fit()))
    other = Tile(2, 1)
    false = {
        "key-of-other-secret": ("BAG-1", "bad-bag-key", _key(SECRET + 1)),
        "last-share-false": ("BAG-3", "false-share", _shares(1)),
        "show-of-other-tile": ("BAG-4", "tile-not-held", _show([other, TILES[1]])),
        "bit-is-2": ("TOP-1", "not-a-permutation", _bits(2)),
        "shuffle-duplicates": ("BAG-2", "bad-shuffle", _shuffle(duplicate=True)),
        "mask-of-other-tile": ("BAG-5", "tile-fits", _no_fit(other, other)),
        "tile-not-a-candidate": ("BAG-5", "tile-fits", _no_fit(listed=other)),
    }
    for name, (requirement, reason, claimed) in false.items():
        yield case(requirement, name, reason, **_given(claimed))
    given = _given(_no_fit())
    proof = given["proof"]
    moved = {
        "other-match": {"match_id": flipped(CONTEXT.match_id)},
        "other-place": {"previous": flipped(CONTEXT.previous)},
        "other-seat": {"seat": 0},
        "challenge-changed": {"proof": flipped(proof)},
        "branch-challenge-changed": {"proof": flipped(proof, 4 * 32)},
        "scalar-missing": {"proof": proof[:-32]},
        "scalar-extra": {"proof": proof + bytes(32)},
        "all-zeros": {"proof": bytes(len(proof))},
    }
    for name, changes in moved.items():
        yield case("PROOF-1", name, "tile-fits", **given | changes)
    yield _true(_gift(), "GIFT-3")
    yield case("GIFT-2", "gift-of-other-tile", "false-gift", **_given(_gift(other)))
    yield case("GIFT-2", "gift-with-other-a", "false-gift", **_given(_gift(borrowed=True)))
