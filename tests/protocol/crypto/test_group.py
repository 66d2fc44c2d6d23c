import pytest

from tests.protocol.helpers import fault, flipped, points, scalars
from tests.support import public_vectors
from toprench.protocol import Reason
from toprench.protocol.crypto import group
from toprench.protocol.crypto.group import IDENTITY, ORDER, G, add, mul, sub, total


def test_public_multiples_of_the_generator():
    cases = public_vectors("ristretto255")["generator_multiples"]
    assert len(cases) == 16
    for case in cases:
        point = bytes.fromhex(case["encoding"])
        assert group.decode_point(point) == mul(case["k"], G) == total([G] * case["k"]) == point


def test_public_invalid_encodings():
    cases = public_vectors("ristretto255")["invalid_encodings"]
    assert len(cases) == 29
    for case in cases:
        with fault(Reason.BAD_POINT):
            group.decode_point(bytes.fromhex(case["encoding"]))


def test_public_points_from_uniform_bytes():
    cases = public_vectors("ristretto255")["from_uniform_bytes"]
    assert len(cases) == 11
    for case in cases:
        assert group.from_uniform(bytes.fromhex(case["input"])).hex() == case["output"]


@pytest.mark.parametrize("point", [IDENTITY, G])
def test_a_point_has_no_second_encoding(point):
    prime = 2**255 - 19
    value = int.from_bytes(point, "little")
    others = [number.to_bytes(32, "little") for number in (prime + value, prime - value)]
    for data in flipped(point, 31, 0x80), *others, point[:31], point + b"\0", b"":
        with fault(Reason.BAD_POINT):
            group.decode_point(data)


@pytest.mark.parametrize("scalar", [0, 1, ORDER - 1])
def test_a_scalar_has_one_encoding(scalar):
    data = group.encode_scalar(scalar)
    assert group.decode_scalar(data) == scalar
    for other in (scalar + ORDER).to_bytes(32, "little"), data + b"\0", data[:31]:
        with fault(Reason.BAD_SCALAR):
            group.decode_scalar(other)


@pytest.mark.parametrize("point", [IDENTITY, G, *points(1)])
def test_arithmetic_holds_at_zero_and_at_the_identity(point):
    a, b = scalars(2)
    assert add(mul(a, point), mul(b, point)) == mul(a + b, point)
    assert mul(a, mul(b, point)) == mul(a * b, point)
    assert mul(0, point) == mul(ORDER, point) == sub(point, point) == IDENTITY
    assert total([IDENTITY, point, mul(-1, point)]) == total([]) == IDENTITY
