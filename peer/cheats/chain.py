"""Cheats with the chain of entries, and the two that no record can prove."""

import io
from dataclasses import replace

from toprench.peer.cheats.cheater import Cheater, Forged
from toprench.peer.cheats.hiding import hurry
from toprench.peer.staging.choices import any_order
from toprench.peer.staging.fields import body_of
from toprench.protocol.games.tonomi import TileGame
from toprench.protocol.games.toprench import PLACES
from toprench.protocol.match.stage import Body
from toprench.protocol.wire.encoding import as_int, as_list, encode
from toprench.protocol.wire.entries import Entry, Resignation
from toprench.protocol.wire.record import Item, ItemType, RecordReader, begin_record


def _any_guess(cheater: Cheater) -> Body:
    return {"guess": any_order(cheater.rng)}


def out_of_turn(cheater: Cheater) -> Forged:
    """A second guess, without waiting for the answer to the first."""
    if cheater.referee.due != (cheater.opponent, "answer"):
        return None
    return [cheater.sign("guess", _any_guess(cheater))]


def answer_skipped(cheater: Cheater) -> Forged:
    return [cheater.sign("guess", _any_guess(cheater))] if cheater.owes("answer") else None


def not_msgpack(cheater: Cheater) -> Forged:
    # 0xc1 is the one byte that begins no msgpack value.
    return [cheater.sign_bytes(b"\xc1I win")] if cheater.owes("guess") else None


def second_body_encoding(cheater: Cheater) -> Forged:
    """A map with `guess` twice, of which one reader would take the first and another the last."""
    if not cheater.owes("guess"):
        return None
    body = encode({"kind": "guess", "ext": {}, **_any_guess(cheater)})
    again = encode(_any_guess(cheater))
    return [cheater.sign_bytes(bytes([body[0] + 1]) + body[1:] + again[1:])]


def extra_field(cheater: Cheater) -> Forged:
    if not cheater.owes("guess"):
        return None
    return [cheater.sign("guess", {**_any_guess(cheater), "hits": PLACES})]


def forged_resignation(cheater: Cheater) -> Forged:
    if not cheater.owes("guess"):
        return None
    resignation = Resignation.sign(cheater.referee.header, cheater.identity, cheater.opponent)
    return [cheater.sign("resign", {"resignation": resignation.encode()})]


def fork(cheater: Cheater) -> Forged:
    if not cheater.owes("guess"):
        return None
    order = any_order(cheater.rng)
    return [cheater.sign("guess", {"guess": guess}) for guess in (order, order[::-1])]


def walk_away(cheater: Cheater) -> Forged:
    """Send nothing more once the opponent is down to one tile, and is ahead."""
    game = cheater.referee.game
    if not cheater.owes("move") or not isinstance(game, TileGame):
        return None
    if len(game.hands[cheater.opponent]) == 1 and len(game.hands[cheater.seat]) > 1:
        return []
    return None


def framing(cheater: Cheater) -> Forged:
    """The match is honest. The cheat comes afterwards, with `frame`."""
    hurry(cheater)
    return None


def frame(record: bytes, victim: int) -> bytes:
    """Edit a sound record so that the victim seems to have signed a wrong entry.

    That is its last answer, with a false count; failing that, its last entry, with a false kind.
    """
    reader = RecordReader(io.BytesIO(record))
    items = list(reader)
    bodies = {
        at: body_of(item.data)
        for at, item in enumerate(items)
        if item.type is ItemType.ENTRY and Entry.decode(item.data).seat == victim
    }
    if not bodies:
        raise ValueError("the victim has no entry in this record")
    answers = [at for at, body in bodies.items() if body["kind"] == "answer"]
    at = max(answers or bodies)
    body = bodies[at]
    if body["kind"] == "answer":
        first, *rest = as_list(body["counts"])
        body["counts"] = [abs(as_int(first, 0, PLACES) - 1), *rest]
    else:
        body["kind"] = "cheat"
    edited = replace(Entry.decode(items[at].data), body=encode(body))
    items[at] = Item(ItemType.ENTRY, edited.encode())
    return begin_record(reader.header) + b"".join(item.encode() for item in items)
