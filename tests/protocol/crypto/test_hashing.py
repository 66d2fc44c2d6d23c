import hashlib
import hmac
from collections import Counter

from tests.protocol.helpers import CONTEXT, OTHER_CONTEXTS, SEED
from toprench.protocol.crypto import hashing
from toprench.protocol.crypto.commit import commitment
from toprench.protocol.crypto.group import ORDER, from_uniform
from toprench.protocol.crypto.hashing import Randomness, hash32, transcript


def test_a_transcript_is_its_label_and_fields_with_their_lengths():
    data = b"\0\0\0\x0ctoprench/1/x\0\0\0\x02ab\0\0\0\x08\0\0\0\0\0\0\x01\x02\0\0\0\x02\xc3\xb1"
    fields = b"ab", 258, "ñ"
    wide = hashlib.sha512(data).digest()
    assert transcript("x", fields) == data
    assert hash32("x", *fields) == hashlib.sha256(data).digest()
    assert hashing.hash64("x", *fields) == wide
    assert hashing.hash_to_scalar("x", *fields) == int.from_bytes(wide, "little") % ORDER
    assert hashing.hash_to_point("x", *fields) == from_uniform(wide)
    assert hashing.prf(b"key", "x", *fields) == hmac.digest(b"key", data, "sha512")
    series = hashing.prf_series(b"key", "x", *fields)
    assert all(next(series) == hashing.prf(b"key", "x", index, *fields) for index in range(3))


def test_moving_a_boundary_changes_the_hash():
    splits = [("ab",), ("a", b"b"), ("a", b"", b"b"), ("a", b"b", b""), ("", b"ab")]
    assert len({hash32(*split) for split in splits}) == len(splits)


def test_a_commitment_binds_all_of_its_inputs():
    digests = [
        commitment("coin", CONTEXT, b"salt", 0),
        commitment("secret", CONTEXT, b"salt", 0),
        commitment("coin", CONTEXT, b"Salt", 0),
        commitment("coin", CONTEXT, b"salt", 1),
        *(commitment("coin", context, b"salt", 0) for context in OTHER_CONTEXTS),
    ]
    assert len(set(digests)) == len(digests)


def test_a_secret_value_depends_on_seed_place_label_and_index():
    values = [
        *Randomness(SEED, b"p").scalars("a", 2),
        Randomness(SEED, b"p").scalar("b"),
        Randomness(SEED, b"q").scalar("a"),
        Randomness(SEED[::-1], b"p").scalar("a"),
    ]
    assert len(set(values)) == len(values)
    assert repr(SEED) not in repr(Randomness(SEED, b"p"))


def test_permutations_are_uniform():
    orders = (Randomness(SEED, n.to_bytes(2)).permutation("order", 4) for n in range(2400))
    seen = Counter(map(tuple, orders))
    # Chi-square with 23 degrees of freedom passes 49.7 once in a thousand.
    assert len(seen) == 24
    assert sum((count - 100) ** 2 / 100 for count in seen.values()) < 49.7
