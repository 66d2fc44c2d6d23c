import contextlib
import random

import msgpack
import pytest

from tests.protocol.helpers import fault
from tests.support import public_vectors
from toprench.protocol import Fault, Reason
from toprench.protocol.crypto.group import ORDER, G
from toprench.protocol.wire import encoding, limits
from toprench.protocol.wire.encoding import decode, encode

FLOATS = (0xCA, 0xCB)
SIGNED = range(0xD0, 0xD4)


def _value_and_encoding(case, encodings):
    """The one accepted encoding is the shortest, and unsigned where it can be."""
    if "bignum" in case:
        value = int(case["bignum"])
    elif "binary" in case:
        value = bytes.fromhex(case["binary"].replace("-", ""))
    else:
        (value,) = (case[kind] for kind in case if kind != "msgpack")
    if "ext" in case or "timestamp" in case or isinstance(value, float):
        return value, None
    whole = [data for data in encodings if data[0] not in FLOATS]
    return value, min(whole, key=lambda data: (len(data), data[0] in SIGNED))


def test_the_public_suite_with_one_encoding_of_each_value():
    cases = [case for group in public_vectors("msgpack")["suite"].values() for case in group]
    assert len(cases) == 85
    for case in cases:
        encodings = [bytes.fromhex(text.replace("-", "")) for text in case["msgpack"]]
        value, accepted = _value_and_encoding(case, encodings)
        if accepted:
            assert (encode(value), decode(accepted)) == (accepted, value)
        for data in set(encodings) - {accepted}:
            with fault(Reason.BAD_ENCODING):
                decode(data)


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("", id="nothing"),
        pytest.param("c1", id="unused byte"),
        pytest.param("0000", id="trailing byte"),
        pytest.param("9200", id="cut short"),
        pytest.param("82a16200a16100", id="keys out of order"),
        pytest.param("82a16100a16100", id="key twice"),
        pytest.param("810000", id="number as key"),
        pytest.param("81c4016100", id="bytes as key"),
        pytest.param("82a16100c4016200", id="text and bytes as keys"),
        pytest.param("819000", id="list as key"),
        pytest.param("a1ff", id="not UTF-8"),
        pytest.param("a2c080", id="overlong UTF-8"),
        pytest.param("a3eda080", id="surrogate"),
        pytest.param("91cb3fe0000000000000", id="float within"),
        pytest.param("81a161d40110", id="extension within"),
        pytest.param("d7ffffffffffffffffff", id="impossible timestamp"),
        pytest.param("ddffffffff", id="huge list"),
        pytest.param("c6ffffffff", id="huge bytes"),
        pytest.param("91" * 5000 + "00", id="very deep"),
    ],
)
def test_bad_encodings(text):
    with fault(Reason.BAD_ENCODING):
        decode(bytes.fromhex(text))


def test_keys_are_in_the_order_of_their_utf8_bytes():
    keys = ["\U00010000", "\uffff", "b", "aa", "é", ""]
    assert list(decode(encode(dict.fromkeys(keys)))) == sorted(keys, key=str.encode)


def _nested(depth):
    return [_nested(depth - 1)] if depth > 1 else []


def _values(count):
    rows, rest = divmod(count - 1, 128)
    return [[0] * 127] * rows + [0] * rest


@pytest.mark.parametrize(
    ("make", "most"),
    [
        (_nested, limits.DEPTH),
        (_values, limits.VALUES),
        (lambda size: [0] * size, limits.LIST_LENGTH),
        (lambda size: {str(key): 0 for key in range(size)}, limits.MAP_LENGTH),
        (lambda size: "x" * size, limits.STRING),
    ],
)
def test_each_limit_is_exact(make, most):
    assert decode(encode(make(most))) == make(most)
    with fault(Reason.BAD_ENCODING):
        decode(encode(make(most + 1)))


def test_damaged_bytes_are_refused_or_are_the_one_encoding_of_something():
    rng = random.Random(0)
    sound = encode({"a": [1, -200, None, True, "ñ"], "b": {"c": b"xy", "d": [[70000]]}})
    accepted = 0
    for _ in range(3000):
        at = rng.randrange(len(sound))
        data = sound[:at] + rng.randbytes(rng.randrange(3)) + sound[at + rng.randrange(3) :]
        with contextlib.suppress(Fault):
            assert msgpack.packb(decode(data)) == data
            accepted += 1
    assert 0 < accepted < 3000


@pytest.mark.parametrize(
    ("read", "good", "bad"),
    [
        (lambda v: encoding.as_int(v, 1, 3), [1, 3], [0, 4, True, "1", None]),
        (lambda v: encoding.as_bytes(v, 2), [b"ab"], [b"a", b"abc", "ab"]),
        (lambda v: encoding.as_text(v, 2), ["", "ñ"], ["ñ.", b"a"]),
        (encoding.as_list, [[], [1]], [{}, b"", "a"]),
        (encoding.as_map, [{}], [[], None]),
        (encoding.as_point, [G], [G[1:], G.hex()]),
    ],
)
def test_typed_readers(read, good, bad):
    assert [read(value) for value in good] == good
    for value in bad:
        with fault(Reason.BAD_FIELD):
            read(value)


def test_fields_and_lengths_are_exact():
    assert encoding.as_fields({"a": 1, "b": 2}, "b", "a") == [2, 1]
    for value in {}, {"a": 1, "b": 2}:
        with fault(Reason.BAD_FIELD):
            encoding.as_fields(value, "a")
    for value in [], [G, G]:
        with fault(Reason.WRONG_LENGTH):
            encoding.as_points(value, 1)


def test_an_extension_map_has_a_limit():
    full = {"x": bytes(limits.EXT - 6)}
    assert len(encode(full)) == limits.EXT
    encoding.as_ext(full)
    with fault(Reason.BAD_FIELD):
        encoding.as_ext({"x": bytes(limits.EXT - 5)})


def test_a_proof_is_whole_reduced_scalars():
    data = encoding.encode_proof([1, -1])
    assert encoding.as_proof(data) == [1, ORDER - 1]
    with fault(Reason.BAD_FIELD):
        encoding.as_proof(data[:-1])
    with fault(Reason.BAD_SCALAR):
        encoding.as_proof(data + ORDER.to_bytes(32, "little"))
