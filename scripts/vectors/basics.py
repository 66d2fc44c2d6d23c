"""Vectors for spec/encoding.md."""

from collections.abc import Iterator

from toprench.peer.conformance.records.signatures import BAD_KEYS, EDGES, OFF_CURVE
from toprench.peer.staging.dice import Dice
from toprench.protocol.crypto import hashing as h
from toprench.protocol.crypto.group import IDENTITY, ORDER, G, encode_scalar, mul
from toprench.protocol.crypto.signing import Identity, PublicKey, fingerprint

from .case import Case, case

_P = 2**255 - 19


def tagged(value: object) -> object:
    """JSON has no bytes, no integers of 64 bits and no order of keys."""
    if isinstance(value, dict):
        return {"map": [[key, tagged(item)] for key, item in value.items()]}
    if isinstance(value, list):
        return [tagged(item) for item in value]
    if isinstance(value, bytes):
        return {"bytes": value.hex()}
    return {"int": str(value)} if type(value) is int and abs(value) >= 2**53 else value


def _pairs(count: int) -> tuple[dict[str, int], str]:
    keys = [chr(48 + n) for n in range(count)]
    return dict.fromkeys(keys, 0), "".join(f"a1{ord(key):02x}00" for key in keys)


def _values(count: int) -> tuple[list[list[int]], str]:
    lists = [[0] * 1023] * 15 + [[0] * (count - 2 - 15 * 1024)]
    return lists, "dc0010" + "".join(f"dc{len(zeros):04x}" + "00" * len(zeros) for zeros in lists)


_INTEGERS = {
    0: "00", 127: "7f", 128: "cc80", 255: "ccff", 256: "cd0100", 65535: "cdffff",
    65536: "ce00010000", 2**32 - 1: "ceffffffff", 2**32: "cf0000000100000000",
    2**64 - 1: "cfffffffffffffffff", -1: "ff", -32: "e0", -33: "d0df", -128: "d080",
    -129: "d1ff7f", -32768: "d18000", -32769: "d2ffff7fff", -(2**31): "d280000000",
    -(2**31) - 1: "d3ffffffff7fffffff", -(2**63): "d38000000000000000",
}  # fmt: skip
_RIGHT: dict[str, tuple[object, str]] = {
    "nil-and-bools": ([None, False, True], "93 c0 c2 c3"),
    "text-empty": ("", "a0"),
    "text-of-31": ("a" * 31, "bf" + "61" * 31),
    "text-of-32": ("a" * 32, "d920" + "61" * 32),
    "text-of-256": ("a" * 256, "da0100" + "61" * 256),
    "text-with-byte-order-mark": ("\ufeffa", "a4 efbbbf 61"),
    "text-not-normalised": ("e\u0301", "a3 65 cc81"),
    "bytes-empty": (b"", "c400"),
    "bytes-of-256": (bytes(256), "c50100" + "00" * 256),
    "bytes-not-decoded": (b"\xc1", "c401 c1"),
    "list-of-15": ([0] * 15, "9f" + "00" * 15),
    "list-of-16": ([0] * 16, "dc0010" + "00" * 16),
    "map-of-15": (_pairs(15)[0], "8f" + _pairs(15)[1]),
    "map-of-16": (_pairs(16)[0], "de0010" + _pairs(16)[1]),
    "keys-by-bytes-not-length": (
        {"": 0, "a": 1, "aa": 2, "b": 3},
        "84 a000 a16101 a2616102 a16203",
    ),
    "keys-by-utf-8-not-utf-16": ({"\uffff": 0, "\U00010000": 1}, "82 a3efbfbf00 a4f090808001"),
    "keys-like-numbers": ({"10": 0, "9": 1}, "82 a2313000 a13901"),
    "key-proto": ({"__proto__": 0}, "81 a9 5f5f70726f746f5f5f 00"),
}
_AT_LIMIT: dict[str, tuple[object, str]] = {
    "text-of-1024": ("é" * 512, "da0400" + "c3a9" * 512),
    "list-of-1024": ([0] * 1024, "dc0400" + "00" * 1024),
    "map-of-64": (_pairs(64)[0], "de0040" + _pairs(64)[1]),
    "nested-8-deep": ([[[[[[[[0]]]]]]]], "91" * 8 + "00"),
    "values-16384": _values(16_384),
}
_WRONG = {
    "empty": "", "trailing-byte": "00 00", "int-cut": "cd 01", "text-cut": "a2 61",
    "list-cut": "92 00", "map-cut": "81 a161", "bytes-longer-than-input": "c6 ffffffff 00",
    "127-in-1-byte": "cc 7f", "255-in-2-bytes": "cd 00ff", "65535-in-4-bytes": "ce 0000ffff",
    "4294967295-in-8-bytes": "cf 00000000ffffffff", "minus-32-in-1-byte": "d0 e0",
    "minus-128-in-2-bytes": "d1 ff80", "minus-32768-in-4-bytes": "d2 ffff8000",
    "minus-2147483648-in-8-bytes": "d3 ffffffff80000000", "0-signed": "d0 00",
    "256-signed": "d1 0100", "text-of-31-with-length": "d9 1f" + "61" * 31,
    "text-with-2-byte-length": "da 0001 61", "text-with-4-byte-length": "db 00000001 61",
    "bytes-with-2-byte-length": "c5 0001 00", "bytes-with-4-byte-length": "c6 00000001 00",
    "list-with-2-byte-count": "dc 0001 00", "list-with-4-byte-count": "dd 00000001 00",
    "map-with-2-byte-count": "de 0000", "map-with-4-byte-count": "df 00000000",
    "float-32": "ca 3f800000", "float-64": "cb 3ff0000000000000", "byte-c1": "c1",
    "extension": "c7 01 05 00", "timestamp": "d6 ff 00000000", "utf-8-overlong": "a2 c080",
    "utf-8-surrogate": "a3 eda080", "utf-8-cut": "a1 c3", "utf-8-too-high": "a4 f4908080",
    "key-not-utf-8": "81 a1ff 00", "key-a-number": "81 01 00", "key-bytes": "81 c40161 00",
    "key-repeated": "82 a16100 a16100", "keys-descending": "82 a16200 a16100",
    "keys-by-length": "82 a16200 a2616100", "keys-by-utf-16": "82 a4f090808001 a3efbfbf00",
}  # fmt: skip
_BEYOND_LIMIT = {
    "text-of-1025": "da0401" + "c3a9" * 512 + "61",
    "key-of-1025": "81 da0401" + "61" * 1025 + "00",
    "list-of-1025": "dc0401" + "00" * 1025,
    "map-of-65": "de0041" + _pairs(65)[1],
    "nested-9-deep": "91" * 8 + "90",
    "maps-nested-9-deep": "81a0" * 8 + "80",
    "values-16385": _values(16_385)[1],
}


def encoding() -> Iterator[Case]:
    integers = {f"int-{n}".replace("--", "-minus-"): (n, data) for n, data in _INTEGERS.items()}
    for requirement, right in ("ENC-1", integers | _RIGHT), ("ENC-2", _AT_LIMIT):
        for name, (value, data) in right.items():
            yield case(requirement, name, bytes=bytes.fromhex(data), value=tagged(value))
    for requirement, wrong in ("ENC-1", _WRONG), ("ENC-2", _BEYOND_LIMIT):
        for name, data in wrong.items():
            yield case(requirement, name, "bad-encoding", bytes=bytes.fromhex(data))


def _little(number: int) -> bytes:
    return number.to_bytes(32, "little")


def group() -> Iterator[Case]:
    scalars = {"0": 0, "1": 1, "order-less-1": ORDER - 1, "any": Dice("group").randrange(ORDER)}
    for name, scalar in scalars.items():
        yield case("GROUP-2", f"scalar-{name}", scalar=_little(scalar), times_g=mul(scalar, G))
    for name, scalar in {"order": ORDER, "order-plus-1": ORDER + 1, "top-bit": 2**255}.items():
        yield case("GROUP-2", f"scalar-{name}", "bad-scalar", scalar=_little(scalar))
    yield case("GROUP-1", "point-identity", point=IDENTITY)
    yield case("GROUP-1", "point-generator", point=G)
    s = int.from_bytes(G, "little")
    wrong = {
        "identity-with-top-bit": 2**255,
        "generator-with-top-bit": s + 2**255,
        "generator-negative": _P - s,
        "not-reduced": _P + 1,
        "y-zero": _P - 1,
        "not-on-the-curve": 2,
    }
    for name, number in wrong.items():
        yield case("GROUP-1", f"point-{name}", "bad-point", point=_little(number))


def hashing() -> Iterator[Case]:
    key = Dice("hashing").randbytes(32)
    inputs: dict[str, tuple[str, list[h.Field]]] = {
        "no-fields": ("pedersen", []),
        "chain-start": ("shuffle-chain", []),
        "one-integer": ("shuffle-generator", [0]),
        "two-integers": ("tile", [1, 2]),
        "every-type": ("example", [b"", "é", 2**32 + 5, G]),
    }
    for name, (label, fields) in inputs.items():
        yield case(
            "PROOF-1",
            name,
            label=label,
            fields=tagged(fields),
            transcript=h.transcript(label, fields),
            hash32=h.hash32(label, *fields),
            hash64=h.hash64(label, *fields),
            hash_to_scalar=encode_scalar(h.hash_to_scalar(label, *fields)),
            hash_to_point=h.hash_to_point(label, *fields),
            key=key,
            prf=h.prf(key, label, *fields),
        )


def randomness() -> Iterator[Case]:
    dice = Dice("randomness")
    for label, index, size in ("coin-value", 0, 2), ("shuffle-order", 3, 9), ("mask", 143, 144):
        source = h.Randomness(dice.randbytes(32), dice.randbytes(32))
        yield case(
            "RAND-1",
            label,
            seed=source.seed,
            previous=source.previous,
            label=label,
            i=index,
            n=size,
            random_bytes=source.wide(label, index),
            random_scalar=encode_scalar(source.scalar(label, index)),
            random_below=source.below(size, label, index),
            random_order=source.permutation(label, size),
        )


def keys() -> Iterator[Case]:
    secret = Dice("signatures").randbytes(32)
    right = {
        "ordinary": Identity(secret).key,
        "mixed-order": EDGES[1].key(secret),
        "off-the-curve": OFF_CURVE,
    }
    for name, key in right.items():
        yield case("SIG-1", name, key=key, fingerprint=fingerprint(PublicKey(key)))
    for name, key in BAD_KEYS.items():
        yield case("SIG-1", name, "bad-key", key=key)


def signatures() -> Iterator[Case]:
    dice = Dice("signatures")
    secret, message = dice.randbytes(32), dice.randbytes(32)
    signer = Identity(secret)
    signed = {"key": signer.key, "message": message, "signature": signer.sign(message)}
    yield case("SIG-2", "ordinary", secret=secret, **signed)
    for edge in EDGES:
        signed |= {"key": edge.key(secret), "signature": edge.sign(secret, message)}
        yield case("SIG-2", edge.name, None if edge.valid else "bad-signature", **signed)
