"""Vectors for spec/connection.md, worked out from its formulas rather than by protocol.wire."""

import hashlib
import hmac
from collections.abc import Iterator
from typing import Any

from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from toprench.peer.conformance.short_matches import short_match
from toprench.peer.staging.dice import Dice
from toprench.peer.staging.fields import fields_of, flipped
from toprench.protocol.crypto.group import G, encode_scalar, from_uniform, mul, reduce_scalar
from toprench.protocol.crypto.hashing import hash32, transcript
from toprench.protocol.wire.code import JoinCode
from toprench.protocol.wire.encoding import encode

from .case import Case, case

MAGIC = b"TOPRENCH"
PING = bytes.fromhex("81 a4 74797065 a4 70696e67")
_DSI = b"CPaceRistretto255"
_ROLES = ("host", "joiner")


def codes() -> Iterator[Case]:
    dice = Dice("codes")
    for number in 0, 10**8 - 1, *(dice.randrange(10**8) for _ in range(6)):
        code = JoinCode.from_number(number)
        yield case("CODE-1", f"code-{code.digits}", typed=str(code), digits=code.digits)
    for name, typed in {"bare": "482913057", "spaces": " 482 913 057 "}.items():
        yield case("CODE-1", name, typed=typed, digits="482913057")
    wrong = {
        "empty": ("", "length"),
        "eight-digits": ("482-913-05", "length"),
        "ten-digits": ("482-913-0570", "length"),
        "letter": ("482-913-O57", "characters"),
        "check-digit-wrong": ("482-913-058", "check"),
        "one-digit-wrong": ("482-918-057", "check"),
        "neighbours-swapped": ("428-913-057", "check"),
        "all-zeros": ("000-000-000", "check"),
    }
    for name, (typed, problem) in wrong.items():
        yield case("CODE-1", name, problem, typed=typed)


def _lv(*parts: bytes) -> bytes:
    return b"".join(bytes([len(part)]) + part for part in parts)


def derive(isk: bytes, label: str) -> bytes:
    extracted = hmac.digest(b"", isk, "sha512")
    return hmac.digest(extracted, transcript(label) + b"\1", "sha512")[:32]


def _clear(payload: bytes) -> bytes:
    return len(payload).to_bytes(4) + payload


def _sealed(key: bytes, number: int, payload: bytes) -> bytes:
    length = (len(payload) + 16).to_bytes(4)
    return length + ChaCha20Poly1305(key).encrypt(number.to_bytes(12), payload, length)


def _connection(mode: str, password: bytes, handle: bytes) -> dict[str, Any]:
    dice, match = Dice(f"handshake {mode}"), short_match("toprench")
    both = {"versions": [1], "nonce": dice.randbytes(16)}
    hello = encode({"type": "hello", "mode": mode, "handle": handle} | both)
    both["nonce"] = dice.randbytes(16)
    welcome = encode({"type": "welcome", "table": dice.randbytes(16)} | both)
    sid = hash32("session", hello, welcome)
    padding = bytes(127 - len(_lv(_DSI, password)))
    string = _lv(_DSI, password, padding, b"toprench/1", sid)
    g = from_uniform(hashlib.sha512(string).digest())
    v: dict[str, Any] = {"mode": mode, "password": password, "hello": hello, "welcome": welcome}
    v |= {"sid": sid, "generator_input": string, "g": g}
    for role in _ROLES:
        y = reduce_scalar(random := dice.randbytes(64))
        v |= {f"{role}_random": random, f"{role}_y": encode_scalar(y), f"{role}_share": mul(y, g)}
    v["k"] = mul(y, v["host_share"])
    v["isk_input"] = _lv(_DSI + b"_ISK", sid, v["k"], v["host_share"], b"", v["joiner_share"], b"")
    v["isk"] = hashlib.sha512(v["isk_input"]).digest()
    for label in "joiner-tag", "host-tag", "joiner-key", "host-key", "binding":
        v[label.replace("-", "_")] = derive(v["isk"], label)

    header, fields = match.header, fields_of(match.header.data)
    offer = encode(fields | {"seats": fields["seats"][:1]}) if mode == "join" else header.data
    for seat, (role, data, first) in enumerate(
        zip(_ROLES, (offer, header.data), (welcome, hello), strict=True)
    ):
        signed = hash32("handshake", v["binding"], seat, data)
        signature = match.identities[seat].sign(signed)
        v |= {f"{role}_secret": match.secrets[seat], f"{role}_header": data}
        v |= {f"{role}_signed": signed, f"{role}_signature": signature}
        share = encode({"type": "share", "point": v[f"{role}_share"]})
        confirm = encode({"type": "confirm", "tag": v[f"{role}_tag"]})
        introduce = {"type": "introduce", "seat": seat, "header": data, "signature": signature}
        sync = {"type": "sync", "count": 0, "head": header.match_id}
        stream = MAGIC + b"".join(map(_clear, (first, share, confirm)))
        for number, message in enumerate((introduce, sync)):
            stream += _sealed(v[f"{role}_key"], number, encode(message))
        v[f"{role}_stream"] = stream
    v["match_id"] = header.match_id
    if mode == "join":
        v["reconnect"] = derive(v["isk"], "reconnect")
        v["reconnect_secret"] = hash32("reconnect-secret", v["reconnect"], header.match_id)
        v["handle"] = hash32("reconnect-handle", v["reconnect_secret"])[:16]
    return v


def handshake() -> Iterator[Case]:
    v = _connection("join", b"482913057", b"")
    yield case("HAND-1", "join", **v)
    yield case("RESUME-1", "resume", **_connection("resume", v["reconnect_secret"], v["handle"]))

    def host_given(requirement: str, name: str, reason: str, **changes: bytes) -> Case:
        given = "password hello welcome host_random host_header"
        received = "joiner_share joiner_tag joiner_header joiner_signature"
        fields = {key: v[key] for key in f"{given} {received}".split()}
        return case(requirement, name, reason, **fields | changes)

    hello = encode(fields_of(v["hello"]) | {"versions": [1, 2]})
    yield host_given("HAND-1", "other-code", "wrong-code", password=b"000000003")
    yield host_given("HAND-1", "hello-changed", "wrong-code", hello=hello)
    yield host_given("HAND-1", "tag-reflected", "wrong-code", joiner_tag=v["host_tag"])
    yield host_given("HAND-4", "share-is-identity", "bad-point", joiner_share=bytes(32))
    top_bit = v["joiner_share"][:-1] + bytes([v["joiner_share"][-1] | 0x80])
    yield host_given("HAND-4", "share-with-top-bit", "bad-point", joiner_share=top_bit)
    relayed = _connection("resume", bytes(32), bytes(16))["joiner_signature"]
    yield host_given("HAND-2", "introduction-relayed", "bad-introduction", joiner_signature=relayed)
    other = encode(fields_of(v["joiner_header"]) | {"ext": {"a": 1}})
    signature = (
        short_match("toprench").identities[1].sign(hash32("handshake", v["binding"], 1, other))
    )
    changed = {"joiner_header": other, "joiner_signature": signature}
    yield host_given("HAND-2", "offer-changed", "bad-introduction", **changed)


def frames() -> Iterator[Case]:
    dice = Dice("frames")
    key, other = dice.randbytes(32), dice.randbytes(32)
    first, second = _sealed(key, 0, PING), _sealed(key, 1, PING)

    def stream(
        title: str, reason: str | None, data: bytes, payloads: list[bytes], clear: int = 0
    ) -> Case:
        fields = {"stream": data, "clear": clear, "key": key, "payloads": payloads}
        return case(*title.split("/"), reason, **fields)

    both = MAGIC + _clear(PING) + first + second
    size, seal, unused = "bad-frame-size", "bad-seal", []
    yield stream("FRAME-4/clear-then-sealed", None, both, [PING] * 3, 1)
    yield stream("FRAME-4/last-frame-cut", None, both[:-1], [PING] * 2, 1)
    many = b"".join(_sealed(key, number, b"\0") for number in range(258))
    yield stream("FRAME-3/nonce-beyond-255", None, MAGIC + many, [b"\0"] * 258)
    yield stream("FRAME-2/clear-512", None, MAGIC + _clear(bytes(512)), [bytes(512)], 1)
    yield stream("FRAME-2/sealed-2098176-begun", None, MAGIC + (2_098_176).to_bytes(4), unused)
    yield stream("FRAME-1/no-magic", "bad-magic", _clear(PING), unused, 1)
    yield stream("FRAME-1/magic-lower-case", "bad-magic", MAGIC.lower() + _clear(PING), unused, 1)
    yield stream("FRAME-2/clear-0", size, MAGIC + bytes(4), unused, 1)
    yield stream("FRAME-2/clear-513", size, MAGIC + (513).to_bytes(4), unused, 1)
    yield stream("FRAME-2/sealed-0", size, MAGIC + bytes(4), unused)
    yield stream("FRAME-2/sealed-2098177", size, MAGIC + (2_098_177).to_bytes(4), unused)
    yield stream("FRAME-2/sealed-top-bit", size, MAGIC + (2**31).to_bytes(4), unused)
    yield stream("FRAME-3/sealed-15", seal, MAGIC + _clear(bytes(15)), unused)
    yield stream("FRAME-3/ciphertext-changed", seal, MAGIC + flipped(first, 4), unused)
    yield stream("FRAME-3/tag-changed", seal, MAGIC + flipped(first, -1), unused)
    yield stream("FRAME-3/replayed", seal, MAGIC + first + first, [PING])
    yield stream("FRAME-3/one-left-out", seal, MAGIC + second, unused)
    yield stream("FRAME-3/other-key", seal, MAGIC + _sealed(other, 0, PING), unused)
    unbound = _clear(ChaCha20Poly1305(key).encrypt(bytes(12), PING, b""))
    yield stream("FRAME-3/no-associated-data", seal, MAGIC + unbound, unused)


# Texts at the limit of a word or a name, each with its reason. They have far fewer characters.
WORDS = ("of-64-bytes-in-32", None, "é" * 32), ("of-65-bytes-in-33", "bad-field", "é" * 32 + "a")


def incomplete(fields: dict[str, object]) -> Iterator[tuple[str, dict[str, object]]]:
    """A message's fields with each left out in turn, and a name for that."""
    for missing in fields:
        yield f"lacks-{missing}", {key: fields[key] for key in fields if key != missing}


def messages() -> Iterator[Case]:
    dice = Dice("messages")
    nonce, head = dice.randbytes(16), dice.randbytes(32)
    right: dict[str, dict[str, object]] = {
        "hello": {"versions": [1], "mode": "join", "nonce": nonce, "handle": b""},
        "welcome": {"versions": [1], "table": dice.randbytes(16), "nonce": nonce},
        "refuse": {"reason": "busy", "versions": [1]},
        "share": {"point": G},
        "confirm": {"tag": head},
        "introduce": {"seat": 0, "header": b"\x80", "signature": dice.randbytes(64)},
        "sync": {"count": 500_000, "head": head},
        "entry": {"entry": b""},
        "resign": {"resignation": b""},
        "done": {"head": head},
        "chat": {"seat": 255, "text": "é" * 256},
        "rematch": {"seat": 1},
        "ping": {},
        "pong": {},
        "bye": {"reason": "rejected", "detail": "bad-coin"},
    }

    def payload(kind: str, **changes: object) -> bytes:
        return encode({"type": kind} | right.get(kind, {}) | changes)

    for kind in right:
        yield case("MSG-4", kind, payload=payload(kind), type=kind)
    yield case("MSG-2", "unknown-type", payload=payload("example.org/x", head=1), type=None)
    yield case("MSG-3", "unknown-field", payload=payload("done", clock=[60]), type="done")
    wrong = {
        "not-a-map": encode(["ping"]),
        "no-type": encode({}),
        "type-as-bytes": encode({"type": b"ping"}),
        "bye-without-detail": encode({"type": "bye", "reason": "leave"}),
        "detail-of-65-bytes": payload("bye", detail="a" * 65),
        "version-65536": payload("hello", versions=[1, 65536]),
        "nonce-of-17-bytes": payload("welcome", nonce=bytes(17)),
        "count-500001": payload("sync", count=500_001),
        "count-true": payload("sync", count=True),
        "entry-as-text": payload("entry", entry=""),
        "chat-of-513-bytes": payload("chat", text="é" * 256 + "a"),
        "count-minus-1": payload("sync", count=-1),
        "head-of-31-bytes": payload("done", head=head[1:]),
        "signature-of-63-bytes": payload("introduce", signature=bytes(63)),
        "seat-256": payload("rematch", seat=256),
    }
    for name, data in wrong.items():
        yield case("MSG-4", name, "bad-field", payload=data)
    yield case(
        "MSG-4", "share-not-a-point", "bad-point", payload=payload("share", point=flipped(G))
    )
    yield case("MSG-4", "float-in-unknown-field", "bad-encoding", payload=payload("ping", a=0.5))
    for kind, fields in right.items():
        for name, rest in incomplete(fields):
            yield case(
                "MSG-4", f"{kind}-{name}", "bad-field", payload=encode({"type": kind} | rest)
            )
    for kind, key in ("refuse", "reason"), ("bye", "reason"), ("bye", "detail"):
        for name, reason, word in WORDS:
            given = {"payload": payload(kind, **{key: word})} | ({} if reason else {"type": kind})
            yield case("MSG-4", f"{kind}-{key}-{name}", reason, **given)
