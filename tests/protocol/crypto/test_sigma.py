"""The proof core, and every statement but the shuffle's."""

from collections.abc import Callable
from typing import NamedTuple

import pytest

from tests.protocol.helpers import CONTEXT, OTHER_CONTEXTS, SEED, each_changed, points, scalars
from toprench.protocol.crypto import elgamal, matrix, sigma
from toprench.protocol.crypto.elgamal import Ciphertext, Masked
from toprench.protocol.crypto.group import ORDER, G, add, mul
from toprench.protocol.crypto.hashing import hash_to_scalar
from toprench.protocol.crypto.sigma import Equation, Relation, Statement, Witness, logarithm

X, R, S = scalars(3)
KEY = mul(X, G)
A, B, T, U, V = points(5)


def sealed(a, message):
    return [a, add(message, mul(X, a))]


class Case(NamedTuple):
    """True public values, the statement made from them, and its witnesses."""

    public: list
    statement: Callable
    witnesses: list


CASES = {
    "key": Case([KEY], elgamal.possession, [Witness(0, [X])]),
    "shares": Case(
        [KEY, A, B, mul(X, A), mul(X, B)],
        lambda key, a, b, *shares: elgamal.sharing(
            key, [Ciphertext(a, T), Ciphertext(b, U)], shares
        ),
        [Witness(0, [X])],
    ),
    "show": Case(
        [KEY, *sealed(A, T), T, *sealed(B, U), U],
        lambda key, a, b, t, c, d, u: elgamal.showing(
            key, [(Ciphertext(a, b), t), (Ciphertext(c, d), u)]
        ),
        [Witness(0, [X])],
    ),
    "no-fit": Case(
        [KEY, *sealed(A, T), add(T, mul(R, G)), T, *sealed(B, U), add(U, mul(S, G)), U],
        lambda key, a, b, e, t, c, d, f, u: elgamal.membership(
            key, [Masked(Ciphertext(a, b), e, [t, V]), Masked(Ciphertext(c, d), f, [V, A, u])]
        ),
        [Witness(0, [X, -R, -S]), Witness(0, [R]), Witness(2, [S])],
    ),
    "bits": Case(
        matrix.commit_all([0, 1], [R, S]),
        lambda *cells: matrix.all_bits(cells),
        [Witness(0, [R]), Witness(1, [S])],
    ),
}


@pytest.fixture(params=CASES)
def case(request):
    return CASES[request.param]


def proved(case, context=CONTEXT, seed=SEED):
    statement = case.statement(*case.public)
    return statement, sigma.prove(context, statement, case.witnesses, seed)


def nonces(statement, witnesses, proof):
    """Every random value behind a proof, as someone who knows the witnesses can find them."""
    found, rest = [], list(proof[1:])
    for clause, (true, secrets) in zip(statement.clauses, witnesses, strict=True):
        left = proof[0]
        for number, relation in enumerate(clause):
            challenge = rest.pop(0) if number < len(clause) - 1 else left
            left = (left - challenge) % ORDER
            responses = [rest.pop(0) for _ in range(relation.secrets)]
            if number == true:
                pairs = zip(responses, secrets, strict=True)
                found += [(z - challenge * secret) % ORDER for z, secret in pairs]
            else:
                found += [challenge, *responses]
    return found


def test_an_honest_proof_passes(case):
    statement, proof = proved(case)
    assert sigma.verify(CONTEXT, statement, proof)
    assert len(proof) == sigma.proof_length(statement)


def test_a_false_statement_fails_with_the_old_proof_and_with_a_new_one(case):
    _, old = proved(case)
    for public in each_changed(case.public, lambda point: add(point, G)):
        false, new = proved(case._replace(public=public))
        assert not sigma.verify(CONTEXT, false, old)
        assert not sigma.verify(CONTEXT, false, new)


def test_changing_one_scalar_or_the_length_fails(case):
    statement, proof = proved(case)
    changed = each_changed(proof, lambda scalar: (scalar + 1) % ORDER)
    for other in *changed, proof[:-1], [*proof, 0], [], [0] * len(proof):
        assert not sigma.verify(CONTEXT, statement, other)


def test_a_proof_holds_only_where_it_was_made_and_under_its_name(case):
    statement, proof = proved(case)
    assert not any(sigma.verify(context, statement, proof) for context in OTHER_CONTEXTS)
    assert not sigma.verify(CONTEXT, statement._replace(name="other"), proof)


def test_one_statement_at_two_points_shares_no_nonce(case):
    proofs = [proved(case, context) for context in (CONTEXT, *OTHER_CONTEXTS)]
    proofs.append(proved(case, seed=SEED[::-1]))
    used = [k for statement, proof in proofs for k in nonces(statement, case.witnesses, proof)]
    assert len(set(used)) == len(used) >= len(proofs)


def test_nonces_depend_on_the_statement_and_on_the_witness():
    either = Statement("s", [[logarithm(KEY, G), logarithm(KEY, G)]])
    split = Statement("s", [[Relation(2, [sigma.equation(KEY, (0, G), (1, G))])]])
    uses = [
        (either, [Witness(0, [X])]),
        (either, [Witness(1, [X])]),
        (either._replace(name="t"), [Witness(0, [X])]),
        (split, [Witness(0, [X, 0])]),
        (split, [Witness(0, [0, X])]),
    ]
    used = [k for s, w in uses for k in nonces(s, w, sigma.prove(CONTEXT, s, w, SEED))]
    assert len(set(used)) == len(used)


def test_the_challenge_covers_every_part_of_a_statement():
    def one(secrets=1, left=((1, A),), right=((0, B),)):
        return Relation(secrets, [Equation(left, right)])

    shapes = [
        [[one()]],
        [[one(secrets=2)]],
        [[one(left=[(2, A)])]],
        [[one(left=[(1, T)])]],
        [[one(right=[(1, B)])]],
        [[one(right=[(0, T)])]],
        [[one(), one()]],
        [[one()], [one()]],
    ]
    assert len({sigma.digest(CONTEXT, Statement("s", shape)) for shape in shapes}) == len(shapes)


def test_an_or_of_nothing_is_false():
    # Without its own check, the empty clause would also pay for a missing scalar of the other.
    statement = Statement("s", [[], [Relation(1, [])]])
    proof = [hash_to_scalar("challenge", sigma.digest(CONTEXT, statement))]
    assert len(proof) == sigma.proof_length(statement)
    assert not sigma.verify(CONTEXT, statement, proof)


@pytest.mark.parametrize("masked", [T, U])
def test_no_mask_passes_a_tile_off_as_another(masked):
    slot = Masked(Ciphertext(*sealed(A, T)), add(masked, mul(R, G)), [U, V])
    statement = elgamal.membership(KEY, [slot])
    proof = elgamal.prove_membership(CONTEXT, statement, X, [Witness(0, [R])], SEED)
    assert not sigma.verify(CONTEXT, statement, proof)


@pytest.mark.parametrize("branch", range(3))
def test_membership_has_one_size_whichever_tile_is_held(branch):
    tile = [T, U, V][branch]
    slot = Masked(Ciphertext(*sealed(A, tile)), add(tile, mul(R, G)), [T, U, V])
    statement = elgamal.membership(KEY, [slot])
    proof = elgamal.prove_membership(CONTEXT, statement, X, [Witness(branch, [R])], SEED)
    assert sigma.verify(CONTEXT, statement, proof)
    assert len(proof) == 8
    assert all(proof)


@pytest.mark.parametrize("value", [2, -1])
@pytest.mark.parametrize("claimed", [0, 1])
def test_only_bits_are_bits(value, claimed):
    cells = [matrix.commit(value, R)]
    proof = matrix.prove_bits(CONTEXT, cells, [claimed], [R], SEED)
    assert not sigma.verify(CONTEXT, matrix.all_bits(cells), proof)


def test_a_sum_opens_to_its_value_alone():
    bits, blinds = matrix.permutation_bits([2, 0, 1]), matrix.blinds_from(SEED, 9)
    cells = matrix.commit_all(bits, blinds)
    assert len({*blinds, *matrix.blinds_from(SEED[::-1], 9)}) == 18
    for chosen in *matrix.lines(3), [2, 3, 7], [0]:
        value, blind = sum(bits[cell] for cell in chosen), matrix.opening(blinds, chosen)
        assert [v for v in range(4) if matrix.opens(cells, chosen, v, blind)] == [value]
        assert not matrix.opens(cells, chosen, value, blind + 1)
        assert not matrix.opens(cells, [*chosen, 8], value, blind)
