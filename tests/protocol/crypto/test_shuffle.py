from collections import Counter

import pytest

from tests.protocol.helpers import CONTEXT, OTHER_CONTEXTS, SEED, each_changed, points, scalars
from toprench.protocol.crypto import shuffle as module
from toprench.protocol.crypto import sigma
from toprench.protocol.crypto.elgamal import Ciphertext
from toprench.protocol.crypto.group import IDENTITY, ORDER, G, add, mul, sub, total
from toprench.protocol.crypto.hashing import Randomness
from toprench.protocol.crypto.shuffle import Shuffle, mix, prove_mix, shuffle, verify_shuffle

(X,) = scalars(1)
KEY = mul(X, G)
MESSAGES = points(3)
PLAIN = [Ciphertext(IDENTITY, message) for message in MESSAGES]
INPUTS = mix(KEY, PLAIN, range(3), scalars(3, seed=1))
RANDOMNESS = Randomness(SEED, CONTEXT.previous)


def opened(ciphertexts):
    return [sub(b, mul(X, a)) for a, b in ciphertexts]


def moved(point):
    return add(point, G)


def each_half_changed(ciphertexts):
    yield from each_changed(ciphertexts, lambda c: Ciphertext(moved(c.a), c.b))
    yield from each_changed(ciphertexts, lambda c: Ciphertext(c.a, moved(c.b)))


@pytest.mark.parametrize("inputs", [PLAIN, INPUTS, INPUTS[:1], INPUTS * 4])
def test_an_honest_shuffle_passes_and_keeps_the_messages(inputs):
    mixed = shuffle(CONTEXT, KEY, inputs, RANDOMNESS)
    assert verify_shuffle(CONTEXT, KEY, inputs, mixed)
    assert sorted(opened(mixed.outputs)) == sorted(opened(inputs))
    assert set(mixed.outputs).isdisjoint(inputs)


def test_changing_one_field_fails():
    mixed = shuffle(CONTEXT, KEY, INPUTS, RANDOMNESS)
    changes = {
        "outputs": [*each_half_changed(mixed.outputs), mixed.outputs[::-1]],
        "commitments": each_changed(mixed.commitments, moved),
        "links": each_changed(mixed.links, moved),
        "proof": each_changed(mixed.proof, lambda scalar: scalar + 1),
    }
    for name, values in changes.items():
        for value in values:
            assert not verify_shuffle(CONTEXT, KEY, INPUTS, mixed._replace(**{name: value}))


def test_changing_the_context_the_key_or_an_input_fails():
    mixed = shuffle(CONTEXT, KEY, INPUTS, RANDOMNESS)
    assert not any(verify_shuffle(other, KEY, INPUTS, mixed) for other in OTHER_CONTEXTS)
    assert not verify_shuffle(CONTEXT, moved(KEY), INPUTS, mixed)
    assert not any(verify_shuffle(CONTEXT, KEY, i, mixed) for i in each_half_changed(INPUTS))


def test_a_false_shuffle_fails_with_a_proof_made_for_it():
    order, masks = [2, 0, 1], scalars(3, seed=2)
    honest = mix(KEY, INPUTS, order, masks)
    false = [(order, outputs) for outputs in each_half_changed(honest)]
    for used, outputs in *false, ([0, 0, 1], mix(KEY, INPUTS, [0, 0, 1], masks)):
        claimed = prove_mix(CONTEXT, KEY, INPUTS, outputs, used, masks, RANDOMNESS)
        assert not verify_shuffle(CONTEXT, KEY, INPUTS, claimed)


def passes_as_a_shuffle(rows, committed=None, mend_last_link=False):
    """Prove, as well as can be, that a 2 by 2 matrix takes some outputs back to the inputs."""

    def columns(matrix, of):
        return [total(mul(row[j], p) for row, p in zip(matrix, of, strict=True)) for j in (0, 1)]

    outputs, start = INPUTS[:2], module._CHAIN_START
    inputs = list(map(Ciphertext, *(columns(rows, half) for half in zip(*outputs, strict=True))))
    commitments = columns(committed or rows, module.generators_for(2)[0])
    u, v = module._weights(CONTEXT, KEY, inputs, outputs, commitments)
    first, second = (row[0] * u + row[1] * v for row in rows)
    links = [mul(first, start), mul(u * v if mend_last_link else first * second, start)]
    claimed = Shuffle(outputs, commitments, links, ())
    statement = module._statement(KEY, inputs, claimed, [u, v])
    proof = sigma.prove(CONTEXT, statement, [sigma.Witness(0, [first, second, *[0] * 6])], SEED)
    return verify_shuffle(CONTEXT, KEY, inputs, claimed._replace(proof=proof))


def test_each_equation_stops_a_matrix_that_meets_all_the_others():
    swap, blend = [[0, 1], [1, 0]], [[2, -1], [-1, 2]]
    assert passes_as_a_shuffle(swap)
    assert not passes_as_a_shuffle([[2, 0], [0, pow(2, -1, ORDER)]]), "rows must sum to 1"
    assert not passes_as_a_shuffle(blend), "the weights must keep their product"
    assert not passes_as_a_shuffle(blend, mend_last_link=True), "each link follows from the last"
    assert not passes_as_a_shuffle(swap, committed=[[1, 0], [0, 1]]), "the commitment binds"


def test_the_weights_are_drawn_after_all_that_they_test():
    outputs, commitments = INPUTS[::-1], points(3, seed=3)
    draws = [
        *((context, KEY, INPUTS, outputs, commitments) for context in (CONTEXT, *OTHER_CONTEXTS)),
        (CONTEXT, G, INPUTS, outputs, commitments),
        *((CONTEXT, KEY, other, outputs, commitments) for other in each_half_changed(INPUTS)),
        *((CONTEXT, KEY, INPUTS, other, commitments) for other in each_half_changed(outputs)),
        *((CONTEXT, KEY, INPUTS, outputs, other) for other in each_changed(commitments, moved)),
    ]
    weights = [weight for draw in draws for weight in module._weights(*draw)]
    assert len(set(weights)) == len(weights)


def test_two_shuffles_of_one_bag_share_nothing():
    first, second = (
        shuffle(context, KEY, INPUTS, Randomness(SEED, context.previous))
        for context in (CONTEXT, OTHER_CONTEXTS[1])
    )
    assert all(set(ours).isdisjoint(theirs) for ours, theirs in zip(first, second, strict=True))


@pytest.mark.parametrize("idle", ["first", "second"])
def test_the_order_is_uniform_when_one_side_shuffles_with_the_identity(idle):
    def leave(bag):
        return mix(KEY, bag, range(3), [0, 0, 0])

    seen = Counter()
    for number in range(180):
        randomness = Randomness(idle.encode() + bytes([number]), CONTEXT.previous)
        bag = shuffle(CONTEXT, KEY, leave(PLAIN) if idle == "first" else PLAIN, randomness).outputs
        seen[tuple(opened(bag if idle == "first" else leave(bag)))] += 1
    # Chi-square with 5 degrees of freedom passes 20.5 once in a thousand.
    assert len(seen) == 6
    assert sum((count - 30) ** 2 / 30 for count in seen.values()) < 20.5
