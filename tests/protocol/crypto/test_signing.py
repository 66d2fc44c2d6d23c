"""Libraries disagree on which Ed25519 signatures verify, so the edges are made here by hand."""

import hashlib
import re

import pytest

from tests.protocol.helpers import SEED, fault, flipped
from toprench.protocol import Identity, Reason
from toprench.protocol.crypto.group import ORDER
from toprench.protocol.crypto.signing import decode_key, fingerprint, verifies

P = 2**255 - 19
D = -121665 * pow(121666, -1, P) % P
NEUTRAL = (0, 1)


def plus(first, second):
    (x, y), (u, v) = first, second
    t = D * x * y * u * v
    return (x * v + u * y) * pow(1 + t, -1, P) % P, (y * v + x * u) * pow(1 - t, -1, P) % P


def times(scalar, point):
    result = NEUTRAL
    for bit in f"{scalar:b}":
        result = plus(result, result)
        result = plus(result, point) if bit == "1" else result
    return result


def with_y(y):
    square = (y * y - 1) * pow(D * y * y + 1, -1, P) % P
    root = pow(square, (P + 3) // 8, P)
    roots = [x for x in (root, root * pow(2, (P - 1) // 4, P) % P) if x * x % P == square]
    return (P - roots[0] if roots[0] % 2 else roots[0], y) if roots else None


def encoded(point):
    return (point[1] | point[0] % 2 << 255).to_bytes(32, "little")


BASE = with_y(4 * pow(5, -1, P) % P)


@pytest.fixture(scope="module")
def torsion():
    """The eight points of small order, the neutral one first."""
    cleared = (times(ORDER, point) for y in range(2, 99) if (point := with_y(y)))
    generator = next(point for point in cleared if times(4, point) != NEUTRAL)
    return [times(k, generator) for k in range(8)]


def challenge(commitment, key, message):
    return int.from_bytes(hashlib.sha512(commitment + key + message).digest(), "little") % ORDER


def signed(secret, key, nonce, commitment, message=b"m"):
    response = (nonce + challenge(commitment, key, message) * secret) % ORDER
    return commitment + response.to_bytes(32, "little")


def test_a_signature_holds_for_its_key_and_message_alone():
    identity = Identity(SEED)
    key, signature = decode_key(identity.key), identity.sign(b"m")
    assert verifies(key, signature, b"m")
    assert not verifies(key, signature, b"n")
    assert not verifies(Identity(SEED[::-1]).key, signature, b"m")
    for other in *(flipped(signature, at) for at in range(64)), signature[:63], signature + b"\0":
        assert not verifies(key, other, b"m")


def test_a_response_has_no_second_encoding():
    identity = Identity(SEED)
    signature = identity.sign(b"m")
    larger = int.from_bytes(signature[32:], "little") + ORDER
    assert not verifies(identity.key, signature[:32] + larger.to_bytes(32, "little"), b"m")


def test_keys_of_small_order_are_refused_with_either_sign(torsion):
    for key in map(encoded, torsion):
        for data in key, flipped(key, 31, 0x80):
            with fault(Reason.BAD_KEY):
                decode_key(data)


def test_keys_that_are_not_reduced_or_not_32_bytes_are_refused():
    key = Identity(SEED).key
    unreduced = [
        (y + sign).to_bytes(32, "little") for y in range(P, 2**255) for sign in (0, 2**255)
    ]
    for data in *unreduced, key[:31], key + b"\0":
        with fault(Reason.BAD_KEY):
            decode_key(data)


def test_a_key_off_the_curve_verifies_nothing():
    key = next(y for y in range(2, 99) if not with_y(y)).to_bytes(32, "little")
    assert not verifies(decode_key(key), encoded(BASE) + (1).to_bytes(32, "little"), b"m")


def test_the_equation_has_no_cofactor(torsion):
    key, commitment = encoded(times(5, BASE)), times(7, BASE)
    for small in torsion:
        signature = signed(5, key, 7, encoded(plus(commitment, small)))
        assert verifies(key, signature, b"m") == (small == NEUTRAL)


def test_a_key_of_mixed_order_verifies_just_where_the_equation_holds(torsion):
    key, commitment = decode_key(encoded(plus(times(5, BASE), torsion[1]))), encoded(times(7, BASE))
    messages = [bytes([number]) for number in range(40)]
    holds = [challenge(commitment, key, message) % 8 == 0 for message in messages]
    assert set(holds) == {False, True}
    assert [verifies(key, signed(5, key, 7, commitment, m), m) for m in messages] == holds


def test_the_commitment_is_compared_byte_for_byte():
    key = encoded(times(5, BASE))
    assert verifies(key, signed(5, key, 0, encoded(NEUTRAL)), b"m")
    for other in (P + 1).to_bytes(32, "little"), flipped(encoded(NEUTRAL), 31, 0x80):
        assert not verifies(key, signed(5, key, 0, other), b"m")


def test_a_fingerprint_is_eight_groups_that_depend_on_the_key():
    first, second = (fingerprint(Identity(secret).key) for secret in (SEED, SEED[::-1]))
    assert re.fullmatch(r"[0-9a-f]{4}(-[0-9a-f]{4}){7}", first)
    assert first != second
