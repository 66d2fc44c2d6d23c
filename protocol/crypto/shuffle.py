"""The Terelius-Wikström proof of shuffle, stated in the sigma core (spec/proofs.md).

Its equations are those of the CHVote system's GenShuffleProof.
"""

from collections.abc import Sequence
from functools import cache, partial, reduce
from itertools import chain
from typing import NamedTuple

from toprench.protocol.crypto import sigma
from toprench.protocol.crypto.elgamal import Ciphertext
from toprench.protocol.crypto.group import (
    ORDER,
    G,
    Point,
    add,
    evaluate,
    long_total,
    mul,
    sub,
    total,
)
from toprench.protocol.crypto.hashing import (
    Context,
    Randomness,
    hash64,
    hash_to_point,
    hash_to_scalar,
)
from toprench.protocol.crypto.sigma import Equation, Relation, Statement, Witness, equation
from toprench.protocol.crypto.spread import spread

_CHAIN_START = hash_to_point("shuffle-chain")


class Shuffle(NamedTuple):
    """The new bag, the commitment to the permutation, the product chain, and the proof."""

    outputs: Sequence[Ciphertext]
    commitments: Sequence[Point]
    links: Sequence[Point]
    proof: sigma.Proof


@cache
def generators_for(size: int) -> tuple[list[Point], Point]:
    """One for each slot of a bag, and their sum."""
    # Hashing to a point costs about a third of a multiplication.
    generators = spread(partial(hash_to_point, "shuffle-generator"), range(size), cost=size // 3)
    return generators, total(generators)


def _weights(
    context: Context,
    key: Point,
    inputs: Sequence[Ciphertext],
    outputs: Sequence[Ciphertext],
    commitments: Sequence[Point],
) -> list[int]:
    points = chain(*inputs, *outputs, commitments)
    bound = hash64("shuffle-weights", *context.fields(), key, len(inputs), *points)
    return [hash_to_scalar("shuffle-weight", bound, index) for index in range(len(inputs))]


def _statement(
    key: Point, inputs: Sequence[Ciphertext], shuffle: Shuffle, weights: Sequence[int]
) -> Statement:
    """Secrets 0 to n-1 are the weights in their new order, and n to 2n-1 blind the links."""
    size = len(inputs)
    outputs, commitments, links, _ = shuffle
    generators, generator_sum = generators_for(size)
    of_sum, of_product, of_weighted, of_encryption = range(2 * size, 2 * size + 4)
    product = reduce(lambda so_far, weight: so_far * weight % ORDER, weights, 1)

    def weighted(old: Sequence[Point], new: Sequence[Point], last: tuple[int, Point]) -> Equation:
        return Equation(list(zip(weights, old, strict=True)), [*enumerate(new), last])

    equations = [
        equation(sub(long_total(commitments), generator_sum), (of_sum, G)),
        equation(sub(links[-1], mul(product, _CHAIN_START)), (of_product, G)),
        weighted(commitments, generators, (of_weighted, G)),
        weighted([c.a for c in inputs], [c.a for c in outputs], (of_encryption, G)),
        weighted([c.b for c in inputs], [c.b for c in outputs], (of_encryption, key)),
    ]
    for index, (before, link) in enumerate(zip([_CHAIN_START, *links], links, strict=False)):
        equations.append(equation(link, (index, before), (size + index, G)))
    return Statement("shuffle", [[Relation(2 * size + 4, equations)]])


def mix(
    key: Point, inputs: Sequence[Ciphertext], order: Sequence[int], masks: Sequence[int]
) -> list[Ciphertext]:
    """Output i is input `order[i]`, encrypted again with `masks[i]`."""

    def encrypt_again(source: tuple[int, int]) -> Ciphertext:
        j, mask = source
        return Ciphertext(total((inputs[j].a, mul(mask, G))), add(inputs[j].b, mul(mask, key)))

    return spread(encrypt_again, list(zip(order, masks, strict=True)), cost=2 * len(inputs))


def _commit(order: Sequence[int], blinds: Sequence[int]) -> list[Point]:
    """Commitment j hides the generator of the output that input j becomes."""
    columns: list[list[Point]] = [[] for _ in order]
    for j, generator in zip(order, generators_for(len(order))[0], strict=True):
        columns[j].append(generator)
    inputs = range(len(order))
    return spread(lambda j: total([mul(blinds[j], G), *columns[j]]), inputs, cost=len(order))


def _chain(weights: Sequence[int], blinds: Sequence[int]) -> tuple[list[Point], int]:
    """The links, and the blind of the last.

    Each link is the one before times a weight, plus a blind. Here each is worked out from the start
    of the chain instead, which costs the same and lets them be made side by side.
    """
    sums = []
    product = 1
    chain_blind = 0
    for weight, blind in zip(weights, blinds, strict=True):
        product = product * weight % ORDER
        chain_blind = (weight * chain_blind + blind) % ORDER
        sums.append([(product, _CHAIN_START), (chain_blind, G)])
    return evaluate(sums), chain_blind


def prove_mix(
    context: Context,
    key: Point,
    inputs: Sequence[Ciphertext],
    outputs: Sequence[Ciphertext],
    order: Sequence[int],
    masks: Sequence[int],
    randomness: Randomness,
) -> Shuffle:
    size = len(inputs)
    blinds = randomness.scalars("shuffle-commitment", size)
    commitments = _commit(order, blinds)
    weights = _weights(context, key, inputs, outputs, commitments)
    moved = [weights[j] for j in order]

    link_blinds = randomness.scalars("shuffle-link", size)
    links, chain_blind = _chain(moved, link_blinds)

    secrets = [
        *moved,
        *link_blinds,
        sum(blinds),
        chain_blind,
        sum(weight * blind for weight, blind in zip(weights, blinds, strict=True)),
        -sum(weight * mask for weight, mask in zip(moved, masks, strict=True)),
    ]
    unproved = Shuffle(outputs, commitments, links, ())
    statement = _statement(key, inputs, unproved, weights)
    proof = sigma.prove(context, statement, [Witness(0, secrets)], randomness.seed)
    return unproved._replace(proof=proof)


def shuffle(
    context: Context, key: Point, inputs: Sequence[Ciphertext], randomness: Randomness
) -> Shuffle:
    order = randomness.permutation("shuffle-order", len(inputs))
    masks = randomness.scalars("shuffle-mask", len(inputs))
    outputs = mix(key, inputs, order, masks)
    return prove_mix(context, key, inputs, outputs, order, masks, randomness)


def verify_shuffle(
    context: Context, key: Point, inputs: Sequence[Ciphertext], claimed: Shuffle
) -> bool:
    """The three lists of `claimed` must be as long as `inputs`."""
    weights = _weights(context, key, inputs, claimed.outputs, claimed.commitments)
    return sigma.verify(context, _statement(key, inputs, claimed, weights), claimed.proof)
