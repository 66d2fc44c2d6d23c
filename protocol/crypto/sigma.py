"""The one proof system: linear relations under AND and OR, by Fiat-Shamir (spec/proofs.md).

A statement holds if each of its clauses does, and a clause if any one of its relations does.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from toprench.protocol.crypto.group import (
    ORDER,
    Combination,
    Point,
    encode_scalar,
    evaluate,
    reduce_scalar,
)
from toprench.protocol.crypto.hashing import Context, Field, hash64, hash_to_scalar, prf, prf_series

Proof = Sequence[int]


class Equation(NamedTuple):
    """The sum of `left`, public multiples of points, equals that of `right`, secret multiples.

    A term on the right names its secret by number.
    """

    left: Sequence[tuple[int, Point]]
    right: Sequence[tuple[int, Point]]


class Relation(NamedTuple):
    """The prover knows `secrets` scalars that satisfy all the equations."""

    secrets: int
    equations: Sequence[Equation]


class Statement(NamedTuple):
    name: str
    clauses: Sequence[Sequence[Relation]]


class Witness(NamedTuple):
    """For one clause: which of its relations holds, and that relation's secrets."""

    branch: int
    secrets: Sequence[int]


def equation(point: Point, *right: tuple[int, Point]) -> Equation:
    return Equation(((1, point),), right)


def logarithm(point: Point, base: Point) -> Relation:
    return Relation(1, (equation(point, (0, base)),))


def digest(context: Context, statement: Statement) -> bytes:
    """All that the challenge covers but the commitments."""
    fields: list[Field] = [statement.name, *context.fields(), len(statement.clauses)]
    for clause in statement.clauses:
        fields.append(len(clause))
        for secrets, equations in clause:
            fields += secrets, len(equations)
            for left, right in equations:
                fields.append(len(left))
                for factor, point in left:
                    fields += encode_scalar(factor), point
                fields.append(len(right))
                for term in right:
                    fields += term
    return hash64("statement", *fields)


def _sums(relation: Relation, responses: Sequence[int], challenge: int) -> list[Combination]:
    return [
        [(responses[secret], point) for secret, point in right]
        + [(-challenge * factor, point) for factor, point in left if challenge]
        for left, right in relation.equations
    ]


def commitments(relation: Relation, responses: Sequence[int], challenge: int) -> list[Point]:
    """The commitments for which these responses answer this challenge."""
    return evaluate(_sums(relation, responses, challenge))


def _nonces(seed: bytes, bound: bytes, witnesses: Sequence[Witness]) -> Iterator[int]:
    # A nonce used under two challenges gives its secret away, so nonces depend on everything
    # that the challenge depends on.
    fields: list[Field] = []
    for branch, secrets in witnesses:
        fields += branch, *map(encode_scalar, secrets)
    key = prf(seed, "nonce-key", bound, *fields)
    return map(reduce_scalar, prf_series(key, "nonce"))


def prove(
    context: Context, statement: Statement, witnesses: Sequence[Witness], seed: bytes
) -> list[int]:
    bound = digest(context, statement)
    nonces = _nonces(seed, bound, witnesses)
    sums: list[Combination] = []
    drafts: list[list[list[int]]] = []
    for clause, witness in zip(statement.clauses, witnesses, strict=True):
        # Each branch is a challenge and its responses. The true one starts at challenge 0.
        branches = [list(islice(nonces, 1 + relation.secrets)) for relation in clause]
        branches[witness.branch][0] = 0
        for relation, (challenge, *responses) in zip(clause, branches, strict=True):
            sums += _sums(relation, responses, challenge)
        drafts.append(branches)
    proof = [hash_to_scalar("challenge", bound, *evaluate(sums))]
    for branches, (true, secrets) in zip(drafts, witnesses, strict=True):
        challenge = (proof[0] - sum(branch[0] for branch in branches)) % ORDER
        pairs = zip(branches[true][1:], secrets, strict=True)
        branches[true] = [challenge, *((k + challenge * w) % ORDER for k, w in pairs)]
        del branches[-1][0]
        proof += (scalar for branch in branches for scalar in branch)
    return proof


def proof_length(statement: Statement) -> int:
    return 1 + sum(sum(1 + r.secrets for r in clause) - 1 for clause in statement.clauses)


def verify(context: Context, statement: Statement, proof: Proof) -> bool:
    if not all(statement.clauses) or len(proof) != proof_length(statement):
        return False
    scalars = iter(proof[1:])
    sums: list[Combination] = []
    for clause in statement.clauses:
        rest = proof[0]
        for number, relation in enumerate(clause, 1):
            challenge = next(scalars) if number < len(clause) else rest
            rest = (rest - challenge) % ORDER
            sums += _sums(relation, list(islice(scalars, relation.secrets)), challenge)
    return proof[0] == hash_to_scalar("challenge", digest(context, statement), *evaluate(sums))
