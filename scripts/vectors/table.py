"""Vectors for what a table adds to a connection, worked out from the formulas of spec/table.md."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from toprench.peer.conformance.short_matches import short_table
from toprench.peer.staging.dice import Dice
from toprench.peer.staging.fields import fields_of, flipped
from toprench.peer.staging.staged_match import StagedMatch
from toprench.protocol.crypto.hashing import hash32
from toprench.protocol.match.continuing import carried_from
from toprench.protocol.wire.encoding import encode
from toprench.protocol.wire.record import Item, ItemType

from .case import Case, case
from .connection import derive


def cases() -> Iterator[Case]:
    match = short_table("guerra", 3)
    isk = Dice("table").randbytes(64)
    yield from _messages(match)
    yield from _sitting(match, isk)
    yield from _headers(match)
    yield from _words(match)
    yield from _continuations()
    reconnect = derive(isk, "reconnect")
    secret = hash32("watch-secret", reconnect)
    handle = hash32("reconnect-handle", secret)[:16]
    yield case("WATCH-4", "watch-secret", about="watch", isk=isk, secret=secret, handle=handle)


def _offer(match: StagedMatch) -> bytes:
    fields = fields_of(match.header.data)
    return encode(fields | {"seats": fields["seats"][:1]})


def _sitters(match: StagedMatch) -> list[list[Any]]:
    return [[seat.name, seat.key, seat.bot] for seat in match.header.seats]


def _messages(match: StagedMatch) -> Iterator[Case]:
    seated = _sitters(match)
    signed = {"signature": bytes(64)}
    seat = {"name": "Ben", "key": seated[1][1], "nonce": bytes(32)}
    right: dict[str, dict[str, Any]] = {
        "sit": {"offer": bytes(32), "features": ["table", "next"]} | seat | signed,
        "lobby": {"wanted": 4, "seats": seated, "starts": 0},
        "offer": {"header": _offer(match)} | signed,
        "withdraw": {},
        "seal": {"seal": bytes(65)},
        "say": {"seat": 1, "counter": 1, "kind": "chat", "data": b"hola"} | signed,
        "presence": {"absent": [1, 2], "left": [2], "clockless": [], "watchers": 3},
        "introduce": {"seat": 0, "header": _offer(match), "features": ["table"]} | signed,
    }
    for kind, fields in right.items():
        payload = encode({"type": kind} | fields)
        yield case("LOBBY-1", f"message-{kind}", about="message", payload=payload, type=kind)
    wrong: list[tuple[str, str, str, dict[str, Any]]] = [
        ("sit", "short-nonce", "bad-field", {"nonce": bytes(31)}),
        ("sit", "long-name", "bad-field", {"name": "x" * 65}),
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
    ]
    for kind, name, reason, change in wrong:
        payload = encode({"type": kind} | right[kind] | change)
        yield case("LOBBY-1", f"message-{kind}-{name}", reason, about="message", payload=payload)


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
    resigned = old.record(Item(ItemType.RESIGNATION, old.resignation(2)))
    yield offer("carry", None, [2, 0], record)
    yield offer("carry-from-within-the-void-game", None, [0, 1], old.record(count=decided))
    yield offer("carry-without-the-resigner", None, [0, 1], resigned)
    yield offer("carry-with-the-resigner", "bad-carry", [0, 2], resigned)
    yield offer("carry-of-a-game-we-lack", "bad-carry", [0, 1], old.record(count=decided - 1))
    raised = (carried.totals[0] + 1, *carried.totals[1:])
    yield offer("carry-raises-a-total", "bad-carry", [0, 1], record, totals=raised)
    yield offer("carry-forgets-a-game", "bad-carry", [0, 1], record, played=0)
    yield offer("carry-swaps-keys", "bad-carry", [0, 1], record, keys=carried.keys[::-1])
