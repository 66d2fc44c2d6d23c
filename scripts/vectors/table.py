"""Vectors for what a table adds to a connection, worked out from the formulas of spec/table.md."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from toprench.peer.conformance.short_matches import short_table
from toprench.peer.staging.dice import Dice
from toprench.peer.staging.fields import Fields, fields_of, flipped, option, put
from toprench.peer.staging.staged_match import StagedMatch
from toprench.protocol.crypto.hashing import hash32
from toprench.protocol.match.continuing import carried_from
from toprench.protocol.wire.encoding import encode
from toprench.protocol.wire.record import Item, ItemType

from .case import Case, case
from .connection import WORDS, derive, incomplete
from .record_sets import JUNK, OPTIONS, as_evidence, continued, resigned
from .record_sets import seated as new_table

_MOST_COUNTED = 2**32 - 1


def cases() -> Iterator[Case]:
    match = short_table("guerra", 3)
    isk = Dice("table").randbytes(64)
    yield from _messages(match)
    yield from _sitting(match, isk)
    yield from _headers(match)
    yield from _words(match)
    yield from _continuations()
    yield from _who_plays_on()
    yield from _later_messages(match)
    yield from _remarks(match)
    yield from _terms()
    reconnect = derive(isk, "reconnect")
    for requirement, about in ("WATCH-4", "watch"), ("LOBBY-6", "return"):
        secret = hash32(f"{about}-secret", reconnect)
        handle = hash32("reconnect-handle", secret)[:16]
        yield case(
            requirement, f"{about}-secret", about=about, isk=isk, secret=secret, handle=handle
        )


def _offer(match: StagedMatch) -> bytes:
    fields = fields_of(match.header.data)
    return encode(fields | {"seats": fields["seats"][:1]})


def _sitters(match: StagedMatch) -> list[list[Any]]:
    return [[seat.name, seat.key, seat.bot] for seat in match.header.seats]


def _right_messages(match: StagedMatch) -> dict[str, dict[str, Any]]:
    """By type, the fields of a message that has no optional one but `features`."""
    seated = _sitters(match)
    signed = {"signature": bytes(64)}
    seat = {"name": "Ben", "key": seated[1][1], "nonce": bytes(32)}
    return {
        "sit": {"offer": bytes(32), "features": ["table", "next"]} | seat | signed,
        "lobby": {"wanted": 4, "seats": seated, "starts": 0},
        "offer": {"header": _offer(match)} | signed,
        "withdraw": {},
        "seal": {"seal": bytes(65)},
        "say": {"seat": 1, "counter": 1, "kind": "chat", "data": b"hola"} | signed,
        "presence": {"absent": [1, 2], "left": [2], "clockless": [], "watchers": 3},
        "introduce": {"seat": 0, "header": _offer(match), "features": ["table"]} | signed,
    }


def _message(kind: str, name: str, reason: str | None, fields: Fields, **more: str) -> Case:
    title = "-".join(filter(None, ("message", kind, name)))
    given = {"about": "message", "payload": encode({"type": kind} | fields), **more}
    requirement = "LOBBY-1" if more.get("needs") in (None, "return") else "MSG-4"
    return case(requirement, title, reason, **given, **({} if reason else {"type": kind}))


def _messages(match: StagedMatch) -> Iterator[Case]:
    right, seated = _right_messages(match), _sitters(match)
    for kind, fields in right.items():
        yield _message(kind, "", None, fields)
    changes: list[tuple[str, str, str | None, Fields]] = [
        ("sit", "short-nonce", "bad-field", {"nonce": bytes(31)}),
        ("sit", "long-name", "bad-field", {"name": "x" * 65}),
        ("sit", "features-nil", "bad-field", {"features": None}),
        ("lobby", "seven-wanted", "bad-field", {"wanted": 7}),
        ("lobby", "no-seats", "wrong-length", {"seats": []}),
        ("lobby", "seven-seats", "wrong-length", {"seats": seated[:1] * 7}),
        ("lobby", "sitter-of-two", "wrong-length", {"seats": [seated[0][:2]]}),
        ("lobby", "key-of-small-order", "bad-key", {"seats": [["Ana", bytes(32), False]]}),
        ("lobby", "bot-is-a-number", "bad-field", {"seats": [[*seated[0][:2], 0]]}),
        ("say", "counter-zero", "bad-field", {"counter": 0}),
        ("say", "long-data", "bad-field", {"data": bytes(513)}),
        ("say", "data-is-text", "bad-field", {"data": "hola"}),
        ("presence", "seventh-seat", "bad-field", {"absent": [6]}),
        ("introduce", "feature-is-a-number", "bad-field", {"features": [1]}),
        ("introduce", "long-feature", "bad-field", {"features": ["x" * 65]}),
        ("sit", "longest", None, {"name": "x" * 64, "features": ["x" * 64]}),
        ("lobby", "least", None, {"wanted": 2, "seats": seated[:1]}),
        ("lobby", "most", None, {"wanted": 6, "seats": seated * 2, "starts": 3600}),
        ("lobby", "one-wanted", "bad-field", {"wanted": 1}),
        ("lobby", "starts-3601", "bad-field", {"starts": 3601}),
        ("lobby", "wanted-before-seats", "bad-field", {"wanted": 1, "seats": []}),
        ("lobby", "seats-before-starts", "wrong-length", {"seats": [], "starts": -1}),
        ("offer", "short-signature", "bad-field", {"signature": bytes(63)}),
        ("seal", "nil", "bad-field", {"seal": None}),
        ("say", "most", None, {"seat": 255, "counter": _MOST_COUNTED, "data": bytes(512)}),
        ("say", "counter-too-high", "bad-field", {"counter": _MOST_COUNTED + 1}),
        ("say", "long-kind", "bad-field", {"kind": "x" * 65}),
        ("presence", "most", None, {"absent": [0, 5], "watchers": 65535}),
        ("presence", "watchers-65536", "bad-field", {"watchers": 65536}),
    ]
    for name, reason, word in WORDS:
        changes += [
            ("sit", f"name-{name}", reason, {"name": word}),
            ("sit", f"feature-{name}", reason, {"features": [word]}),
            ("introduce", f"feature-{name}", reason, {"features": [word]}),
            ("lobby", f"name-{name}", reason, {"seats": [[word, *seated[0][1:]]]}),
            ("say", f"kind-{name}", reason, {"kind": word}),
        ]
    changes.append(("introduce", "features-nil", "bad-field", {"features": None}))
    for kind, name, reason, change in changes:
        yield _message(kind, name, reason, right[kind] | change)
    del right["introduce"]  # Its required fields are in messages.json.
    for kind, fields in right.items():
        for name, rest in incomplete(fields):
            yield _message(kind, name, "bad-field", rest)


def _later_messages(match: StagedMatch) -> Iterator[Case]:
    """Those that a client with tables may lack, by what they need."""
    key, signed, bad = match.header.seats[0].key, {"signature": bytes(64)}, "bad-field"
    right = _right_messages(match) | {
        "resigned": {"match": match.header.match_id, "resignation": match.resignation(1)},
        "stand": {},
        "remark": {"key": key, "counter": 1, "text": "hola"} | signed,
        "bench": {"header": match.header.data} | signed,
    }
    changes: dict[str, list[tuple[str, str, str | None, Fields]]] = {
        "return": [
            ("resigned", "", None, {}),
            ("resigned", "short-match", bad, {"match": bytes(31)}),
            ("resigned", "nil", bad, {"resignation": None}),
            ("introduce", "heard", None, {"heard": _MOST_COUNTED}),
            ("introduce", "heard-too-high", bad, {"heard": _MOST_COUNTED + 1}),
            ("introduce", "heard-nil", bad, {"heard": None}),
            ("lobby", "absent", None, {"absent": [1, 5]}),
            ("lobby", "seventh-seat-absent", bad, {"absent": [6]}),
        ],
        "rename": [("stand", "", None, {})],
        "bench": [("bench", "", None, {}), ("bench", "nil", bad, {"header": None})],
        "remark": [
            ("remark", "", None, {}),
            ("remark", "most", None, {"counter": _MOST_COUNTED, "text": "é" * 256}),
            ("remark", "counter-zero", bad, {"counter": 0}),
            ("remark", "long-text", bad, {"text": "é" * 256 + "a"}),
            ("remark", "short-key", bad, {"key": key[1:]}),
        ],
        "code": [
            ("lobby", "code", None, {"code": "482913057"}),
            ("lobby", "code-that-is-none", None, {"code": "x"}),
            ("lobby", "code-as-a-number", bad, {"code": 482913057}),
        ],
        "keeper": [
            ("sit", "keeper", None, {"keeper": key}),
            ("sit", "empty-keeper", bad, {"keeper": b""}),
            ("introduce", "keeper", None, {"keeper": key}),
            ("introduce", "short-keeper", bad, {"keeper": key[1:]}),
            ("lobby", "keepers", None, {"keepers": [b"", key, b""]}),
            ("lobby", "short-keeper", bad, {"keepers": [b"", key[1:], b""]}),
        ],
    }
    for needs, each in changes.items():
        for kind, name, reason, change in each:
            yield _message(kind, name, reason, right[kind] | change, needs=needs)
    for name, reason, word in WORDS:
        yield _message(
            "lobby", f"code-{name}", reason, right["lobby"] | {"code": word}, needs="code"
        )
    for kind, needs in ("resigned", "return"), ("remark", "remark"), ("bench", "bench"):
        for name, rest in incomplete(right[kind]):
            yield _message(kind, name, bad, rest, needs=needs)


def _terms() -> Iterator[Case]:
    """Each key of the host's word, with values that have its form and values that lack it."""
    fields = fields_of(new_table(2).header.data)
    right: dict[str, Fields] = {
        "seats": {"2": 2, "6": 6},
        "clock": {"5": 5, "3600": 3600},
        "date": {day: day for day in ("2023-12-31", "2024-02-29", "2000-02-29")},
        "hints": {"true": True},
    }
    no_days = "2024-02-30 2023-02-29 2100-02-29 2024-04-31 2024-01-00 2024-00-01 2024-13-01"
    wrong: dict[str, Fields] = {
        "seats": {"1": 1, "7": 7, "as-text": "3"},
        "clock": {"4": 4, "3601": 3601, "as-text": "30"},
        "date": {day: day for day in no_days.split()}
        | {"unpadded": "2024-2-9", "without-dashes": "20240229", "as-a-week": "2024-W09-4"}
        | {"with-a-time": "2024-02-29T12:00", "with-a-newline": "2024-02-29\n"}
        | {"in-wide-digits": "\uff12024-02-29", "as-bytes": b"2024-02-29"},
        "hints": {"false": False, "1": 1, "as-text": "true"},
    }
    for values in right, wrong:
        for key, named in values.items():
            for name, value in named.items():
                header = encode(fields | {"ext": {key: value}})
                terms = {key: value} if values is right else {}
                yield case(
                    "HEAD-9", f"terms-{key}-{name}", about="terms", header=header, terms=terms
                )


def _remarks(match: StagedMatch) -> Iterator[Case]:
    offer = _offer(match)
    words = {"key": match.header.seats[1].key, "counter": 7, "text": "¿Empezamos?"}

    def remark(name: str, reason: str | None, signed_for: bytes, **changes: Any) -> Case:
        signed = hash32("remark", signed_for, *words.values())
        fields = {"type": "remark", "signature": match.identities[1].sign(signed)} | words | changes
        steps = {} if reason else {"secret": match.secrets[1], "signed": signed}
        given = {"about": "remark", "needs": "remark", "offer": offer, "payload": encode(fields)}
        return case("REMARK-1", name, reason, **given, **steps)

    hashed, unsigned = hash32("match", offer), "bad-signature"
    yield remark("remark", None, hashed)
    yield remark("remark-signs-the-offers-bytes", unsigned, offer)
    yield remark("remark-for-the-header", unsigned, match.header.match_id)
    yield remark("remark-as-another-key", unsigned, hashed, key=match.header.seats[2].key)
    yield remark("remark-with-a-later-counter", unsigned, hashed, counter=8)
    yield remark("remark-with-other-text", unsigned, hashed, text="Me voy")


def _sitting(match: StagedMatch, isk: bytes) -> Iterator[Case]:
    seat, offer, binding = match.header.seats[1], _offer(match), derive(isk, "binding")

    def signed(binding: bytes = binding, offer: bytes = offer, name: str = seat.name) -> bytes:
        return hash32("sit", binding, offer, name, seat.key, seat.nonce)

    def sit(name: str, reason: str | None, hashed: bytes, **more: object) -> Case:
        fields = {"type": "sit", "offer": hash32("match", offer), "features": ["table"]}
        fields |= {"name": seat.name, "key": seat.key, "nonce": seat.nonce}
        payload = encode(fields | {"signature": match.identities[1].sign(hashed)})
        given = {"about": "sit", "isk": isk, "binding": binding, "offer": offer, "payload": payload}
        return case("LOBBY-2", name, reason, **given, **more)

    yield sit("sit", None, signed(), secret=match.secrets[1], signed=signed())
    yield sit("sit-from-another-connection", "bad-introduction", signed(binding=bytes(32)))
    yield sit("sit-signs-the-offers-hash", "bad-introduction", signed(offer=hash32("match", offer)))
    yield sit("sit-under-another-name", "bad-introduction", signed(name="Eva"))


def _headers(match: StagedMatch) -> Iterator[Case]:
    fields = fields_of(match.header.data)
    host, ours, third = fields["seats"]

    def header(name: str, reason: str | None, shown: object = None, **changes: object) -> Case:
        lobby = {"type": "lobby", "wanted": 3, "seats": shown or _sitters(match), "starts": 0}
        given = {
            "offer": _offer(match),
            "payload": encode(lobby),
            "header": encode(fields | changes),
        }
        sat = {"key": ours["key"], "nonce": ours["nonce"]} | ({} if reason else {"seat": 1})
        return case("LOBBY-3", name, reason, about="header", **given, **sat)

    refused = "bad-introduction"
    as_bot = [[name, key, key == ours["key"]] for name, key, _ in _sitters(match)]
    stranger = short_table("guerra", 4).header.seats[3].key
    yield header("header", None)
    yield header("header-adds-a-clock", refused, ext=fields["ext"] | {"clock": 5})
    yield header("header-changes-an-option", refused, options=fields["options"] | {"games": 2})
    yield header("header-swaps-seats", refused, seats=[host, third, ours])
    yield header("header-drops-a-seat", refused, seats=[host, ours])
    yield header("header-swaps-a-key", refused, seats=[host, ours, third | {"key": stranger}])
    yield header("header-renames-a-seat", refused, seats=[host, ours, third | {"name": "Eva"}])
    yield header("header-marks-a-bot", refused, seats=[host, ours, third | {"bot": True}])
    yield header(
        "header-marks-us-a-bot", refused, as_bot, seats=[host, ours | {"bot": True}, third]
    )
    earlier = ours | {"nonce": flipped(ours["nonce"])}
    yield header("header-with-an-earlier-nonce", refused, seats=[host, earlier, third])
    twin = third | {"nonce": ours["nonce"]}
    yield header("header-repeats-a-nonce", "twin-seats", seats=[host, ours, twin])


def _words(match: StagedMatch) -> Iterator[Case]:
    match_id = match.header.match_id
    word = {"seat": 1, "counter": 7, "kind": "chat", "data": "¡Qué suerte!".encode()}

    def say(name: str, reason: str | None, signed_for: bytes = match_id, **changes: Any) -> Case:
        signed = hash32("say", signed_for, *word.values())
        fields = {"type": "say", "signature": match.identities[1].sign(signed)} | word | changes
        steps = {} if reason else {"secret": match.secrets[1], "signed": signed}
        given = {"header": match.header.data, "payload": encode(fields)}
        return case("SAY-1", name, reason, about="say", **given, **steps)

    yield say("say", None)
    yield say("say-in-another-match", "bad-signature", signed_for=bytes(32))
    yield say("say-as-another-seat", "bad-signature", seat=2)
    yield say("say-as-no-seat", "bad-signature", seat=3)
    yield say("say-with-a-later-counter", "bad-signature", counter=8)
    yield say("say-of-another-kind", "bad-signature", kind="wish")
    yield say("say-with-other-text", "bad-signature", data=b"I resign")


def _continuations() -> Iterator[Case]:
    old = short_table("guerra", 3, {"games": 2})
    while not old.referee.results:
        old.step()
    decided = len(old.entries)
    old.step()
    carried = carried_from(old.referee)
    assert len(set(carried.totals)) > 1

    def offer(
        name: str, reason: str | None, seats: list[int], record: bytes, **changes: Any
    ) -> Case:
        header = old.continued(seats, replace(carried, **changes)).header.data
        return case("CARRY-3", name, reason, about="continuation", record=record, header=header)

    record = old.record()
    with_item = old.record(Item(ItemType.RESIGNATION, old.resignation(2)))
    yield offer("carry", None, [2, 0], record)
    yield offer("carry-from-within-the-void-game", None, [0, 1], old.record(count=decided))
    yield offer("carry-without-the-resigner", None, [0, 1], with_item)
    yield offer("carry-with-the-resigner", "bad-carry", [0, 2], with_item)
    yield offer("carry-of-a-game-we-lack", "bad-carry", [0, 1], old.record(count=decided - 1))
    raised = (carried.totals[0] + 1, *carried.totals[1:])
    yield offer("carry-raises-a-total", "bad-carry", [0, 1], record, totals=raised)
    yield offer("carry-forgets-a-game", "bad-carry", [0, 1], record, played=0)
    yield offer("carry-swaps-keys", "bad-carry", [0, 1], record, keys=carried.keys[::-1])


def _who_plays_on() -> Iterator[Case]:
    """Each item of CARRY-3 alone, on old matches that end with their coin flip."""

    def carry(name: str, is_right: bool, record: bytes, header: bytes, about: str = "") -> Case:
        given = {"about": about or "continuation", "record": record, "header": header}
        return case("CARRY-3", f"carry-{name}", None if is_right else "bad-carry", **given)

    def header(old: StagedMatch, *seats: int, **changes: Any) -> bytes:
        return continued(old, seats, **changes).header.data

    pair = StagedMatch("guerra", OPTIONS, Dice("table")).until("key")
    yield carry("of-no-table", False, pair.record(), header(pair, 0, 1))
    old = new_table().until("key")
    record, offer = old.record(), _offer(continued(old, (0, 1)))
    yield carry("offered-with-two-left", True, resigned(old, 2), offer, "offer")
    yield carry("offered-with-one-left", False, resigned(old, 1, 2), offer, "offer")
    ended = new_table().until("key").resign(2)
    yield carry("after-a-resign-entry", True, ended.record(), header(ended, 0, 1))
    yield carry("with-the-seat-of-a-resign-entry", False, ended.record(), header(ended, 0, 2))

    for name, value in ("games", 3), ("colours", 4):
        yield carry(
            f"with-other-{name}", False, record, header(old, 0, 1, amend=option(name, value))
        )
    penta = short_table("penta", 3).until("key")
    same = penta.continued([0, 1]).header.data
    yield carry("of-penta", True, penta.record(), same)
    yield carry(
        "of-penta-as-tabu", False, penta.record(), encode(put(game="tabu")(fields_of(same)))
    )

    yield carry("of-another-match", False, record, header(old, 0, 1, match_id=bytes(32)))
    yield carry("from-any-head", True, record, header(old, 0, 1, count=9, head=bytes(32)))
    yield carry("raises-a-total-left-out", False, record, header(old, 0, 1, totals=(0, 0, 1)))

    for name, number in ("cheat", 0), ("forker", 2):
        accused = old.record(as_evidence(old.sign(JUNK, 2, number=number)))
        yield carry(f"without-the-{name}", True, accused, header(old, 0, 1))
        yield carry(f"with-the-{name}", False, accused, header(old, 0, 2))

    old = new_table(3, 2).until("key")
    record = old.record()
    yield carry("keeps-a-bot", True, record, header(old, 0, 2))
    yield carry("makes-a-bot-a-person", False, record, header(old, 0, 2, bots=[]))
    yield carry("makes-a-person-a-bot", False, record, header(old, 0, 1, bots=[1]))
    yield carry("by-a-new-host", True, record, header(old, 1, 0))
    yield carry("by-a-new-host-with-a-bot", False, record, header(old, 1, 2))
