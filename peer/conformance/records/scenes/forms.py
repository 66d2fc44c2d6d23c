"""Faults that every Tonomi game refuses alike, in a move's form or in the bag (spec/tonomi.md).

Each game has its own copy of them, since a client may have that game alone. A name of the form
"a-before-b" marks an entry with two faults, of which the first gives the reason.
"""

from collections.abc import Iterator, Mapping

from toprench.peer.conformance.records.record_case import RecordCase
from toprench.peer.conformance.records.scenes.scene import Scene
from toprench.peer.staging.fields import Amend, Fields, flipped, in_first, put, within, without
from toprench.protocol.crypto.group import IDENTITY, G

NO_POINT = b"\xff" * 32
NO_SCALAR = b"\xff" * 32
_SOME_PARTS: Fields = {"tile": [0, 0], "put": [[0, 0, 0, 0, 0]], "target": 0}
_UNUSED: Fields = {"tile": None, "put": [], "target": None}
_VERBS = {
    "place": "put", "draw": "", "keep": "", "pass": "", "taboo": "tile", "lift": "tile", "end": "",
    "lay": "put", "add": "put target", "give": "tile",
}  # fmt: skip


def move(**parts: object) -> Amend:
    return within("move", put(**parts))


def both(first: Amend, second: Amend) -> Amend:
    return lambda body: second(first(body))


def _with_parts(verb: str, used: set[str]) -> Amend:
    return move(verb=verb, **(_UNUSED | {part: _SOME_PARTS[part] for part in used}))


def wrong_verbs(scene: Scene, line: str, verbs: str) -> Iterator[RecordCase]:
    """Step 2: the verbs of other games, and each of `verbs` with a part too many or too few."""
    for verb, parts in _VERBS.items():
        used = set(parts.split())
        if verb not in verbs.split():
            yield scene.refuses(f"has-no-{verb}", "bad-move", line, _with_parts(verb, used))
            continue
        for part in _UNUSED:
            name = f"{verb}-without-{part}" if part in used else f"{verb}-with-{part}"
            yield scene.refuses(name, "bad-move", line, _with_parts(verb, used ^ {part}))


_FAULTS: Mapping[str, Mapping[str, Amend]] = {
    "bad-field": {
        "move-nil": put(move=None),
        "move-with-further-key": move(seat=0),
        "verb-nil": move(verb=None),
        "tile-a-number": move(tile=0),
        "colour-of-minus-129": move(tile=[-129, 0]),
        "put-nil": move(put=None),
        "turn-of-128": move(put=[[0, 0, 0, 0, 128]]),
        "target-false": move(target=False),
        "target-of-128": move(target=128),
        "slots-nil": put(slots=None),
        "shows-nil": put(shows=None),
        "masks-nil": put(masks=None),
        "lacks-of-31-bytes": put(lacks=bytes(31)),
        "gift-without-a-table": put(gift=None),
        "keys-before-move": both(without("lacks"), move(tile=[0])),
        "verb-before-tile": move(verb=None, tile=[0]),
        "form-before-verb": move(verb="win", target=False),
        "first-placement-before-second": move(put=[[0, 0, 0, 0, None], []]),
    },
    "wrong-length": {
        "tile-of-3": move(tile=[0, 0, 0]),
        "placement-of-6": move(put=[[0] * 6]),
        "length-before-items": move(tile=[None]),
        "tile-before-put": move(tile=[0], put=None),
        "put-before-target": move(put=[[0]], target=False),
        "slot-too-many": within("slots", lambda slots: [*slots, 0]),
        "slots-before-shows": put(slots=[None] * 7, shows=None),
        "masks-before-lacks": put(masks=[G], lacks=None),
    },
    "bad-move": {
        "verb-in-capitals": within("move", within("verb", str.upper)),
        "verb-before-slots": both(move(verb=""), put(slots=None)),
        "colour-of-minus-128": move(tile=[0, -128]),
        "target-of-127": move(target=127),
    },
    "bad-scalar": {
        "shows-not-scalars": put(shows=NO_SCALAR),
        "lacks-not-scalars": put(lacks=NO_SCALAR),
    },
    "tile-not-held": {
        "shows-with-further-scalar": within("shows", lambda proof: proof + bytes(32)),
        "shows-before-masks": put(shows=bytes(64), masks=None),
    },
    "tile-fits": {"lacks-needless": put(lacks=bytes(32))},
}


def wrong_forms(scene: Scene, line: str) -> Iterator[RecordCase]:
    """`line` is a legal move that lacks nothing."""
    for reason, faults in _FAULTS.items():
        for name, change in faults.items():
            yield scene.refuses(name, reason, line, change)


def wrong_dealing(begun: Scene) -> Iterator[RecordCase]:
    """Keys and shuffles, in a game for two that seat 1 starts."""
    yield begun.refuses("key-of-seat-0-first", "out-of-turn", "0 key")
    yield begun.refuses("key-not-proved", "bad-bag-key", "1 key", put(key=G))
    yield begun.refuses("key-before-proof", "bad-point", "1 key", put(key=NO_POINT, proof=None))
    identity = put(key=IDENTITY, proof=NO_SCALAR)
    yield begun.refuses("proof-before-identity", "bad-scalar", "1 key", identity)
    keyed = begun.play("1 key; 0 key")
    stub = put(kind="shuffle", a=[], b=[], commitments=[], links=[], proof=b"")
    yield keyed.refuses(
        "shuffle-of-seat-0-first", "out-of-turn", "0 key", both(without("key"), stub)
    )
    yield keyed.refuses("second-key", "wrong-kind", "1 key")
    yield keyed.refuses("shuffle-not-proved", "bad-shuffle", "1 shuffle", within("proof", flipped))


def wrong_shares(scene: Scene, seat: int) -> Iterator[RecordCase]:
    """The shares of `seat` are due."""
    line = f"{seat} shares"
    yield scene.refuses("share-changed", "false-share", line, in_first("shares", lambda _: G))
    yield scene.refuses("shares-none", "wrong-length", line, put(shares=[]))
    broken = both(in_first("shares", lambda _: NO_POINT), put(proof=None))
    yield scene.refuses("shares-before-proof", "bad-point", line, broken)
