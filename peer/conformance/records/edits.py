"""One change to the body of an honest entry, which its seat then signs. Each is `cheated`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from toprench.peer.conformance.records.record_case import (
    EVIDENCE,
    RecordCase,
    Sample,
    item,
    opening,
    played,
)
from toprench.peer.conformance.short_matches import ANY_GAME, TILE_GAMES
from toprench.peer.staging.fields import (
    Amend,
    Change,
    Fields,
    body_of,
    flipped,
    in_first,
    put,
    within,
    without,
)
from toprench.peer.staging.staged_match import StagedMatch
from toprench.protocol.crypto.group import ORDER, G
from toprench.protocol.wire.encoding import encode


@dataclass(frozen=True)
class Edit:
    """A change that makes an honest body wrong, for `reason`.

    It goes to the first entry of this `kind`, or move with this verb, for which `when` holds.
    """

    requirement: str
    name: str
    reason: str
    kind: str
    change: Change
    games: Sequence[str] = ANY_GAME
    when: Callable[[Fields], object] = bool

    def suits(self, body: Fields) -> bool:
        kinds = body["kind"], body.get("move", {}).get("verb")
        return self.kind in kinds and bool(self.when(body))

    def apply(self, body: Fields) -> bytes:
        changed = self.change(body)
        return changed if isinstance(changed, bytes) else encode(changed)

    def _first_chance(self, game: str) -> tuple[StagedMatch, int]:
        """The first match with an entry that suits, and that entry's number."""
        for attempt in count():
            match = opening(game) if self.kind.startswith("coin") else played(game, attempt)
            for number, entry in enumerate(match.entries):
                if self.suits(body_of(entry)):
                    return match, number
        raise AssertionError

    def sample(self, game: str) -> Sample:
        match, number = self._first_chance(game)
        seat = match.referee.author(number)
        entry = match.sign(self.apply(body_of(match.entries[number])), seat, number=number)
        files = [match.record(count=number) + item(EVIDENCE, entry)]
        return Sample(files, "cheated", match.head(number), self.reason, seat, number)


def _encoding(requirement: str, name: str, value: str) -> Edit:
    """A wrong encoding inside `ext`, where no later check could catch it by chance."""
    raw = b"ext\x81\xa1a" + bytes.fromhex(value)
    return _bytes(name, lambda body: body.replace(b"ext\x80", raw, 1), requirement)


def _bytes(name: str, change: Callable[[bytes], bytes], requirement: str = "ENC-1") -> Edit:
    return Edit(requirement, name, "bad-encoding", _COMMIT, lambda body: change(encode(body)))


def _field(name: str, kind: str, change: Change, games: Sequence[str] = ANY_GAME) -> Edit:
    return Edit("ENC-3", name, "bad-field", kind, change, games)


def _length(name: str, kind: str, change: Change, games: Sequence[str]) -> Edit:
    return Edit("ENC-4", name, "wrong-length", kind, change, games)


def _shorter(key: str, by: int = 1) -> Amend:
    return within(key, lambda items: items[:-by])


def _move(**changes: object) -> Change:
    return within("move", put(**changes))


def _placement(at: int, change: Callable[[int], int]) -> Change:
    return within("move", in_first("put", lambda p: [*p[:at], change(p[at]), *p[at + 1 :]]))


def _bare(verb: str) -> Change:
    move: Fields = {"verb": verb, "tile": None, "put": [], "target": None}
    return put(move=move, slots=[], shows=b"", masks=[], lacks=b"")


def _plus_order(scalar: bytes) -> bytes:
    return (int.from_bytes(scalar, "little") + ORDER).to_bytes(32, "little")


def _top_bit(point: bytes) -> bytes:
    return point[:-1] + bytes([point[-1] | 0x80])


def _response(key: str) -> Change:
    return within(key, lambda proof: flipped(proof, -32))


def _places_one_colour(body: Fields) -> bool:
    a, b, *_ = body["move"]["put"][0]
    return bool(a == b)


def _has_masks(body: Fields) -> object:
    return body["masks"]


_COMMIT = "coin-commit"
_OPEN = "coin-open"
_UNHELD = "tile-not-held"
_FITS = "tile-fits"
# The games in which an edit can be made.
_TOP = ["toprench"]
_BAG = TILE_GAMES
_HANDS = ["penta", "tabu"]
_TABU = ["tabu"]
_LIMBO = ["limbo"]
_BASIC = ["basic"]

IN_KIT = (
    _encoding("ENC-1", "int-in-longer-form", "cc 01"),
    _encoding("ENC-1", "keys-out-of-order", "82 a162 00 a161 00"),
    _encoding("ENC-1", "float", "cb 3ff0000000000000"),
    _encoding("ENC-1", "text-not-utf-8", "a3 eda080"),
    _encoding("ENC-2", "nested-9-deep", "91 91 91 91 91 91 90"),
    _field("ext-of-1025-bytes", _COMMIT, put(ext={"a": b"\1" * 1019})),
    _field("commit-with-extra-key", _COMMIT, put(value=0)),
    _field("coin-as-bool", _OPEN, within("value", bool)),
    Edit("CHAIN-6", "kind-unknown", "wrong-kind", _COMMIT, put(kind="example.org/x")),
    Edit("COIN-1", "salt-changed", "bad-coin", _OPEN, within("salt", flipped)),
    Edit("TOP-2", "guess-empty", "bad-guess", "guess", put(guess=[None] * 10), _TOP),
    _length("guess-of-9", "guess", _shorter("guess"), _TOP),
    Edit("GROUP-2", "sum-plus-order", "bad-scalar", "answer", in_first("sums", _plus_order), _TOP),
    Edit("GROUP-1", "cell-with-top-bit", "bad-point", "hide", in_first("cells", _top_bit), _TOP),
    Edit("PROOF-1", "proof-with-extra-scalar", "bad-bag-key", "key",
         within("proof", lambda proof: proof + bytes(32)), _BAG),
    Edit("MOVE-1", "verb-unknown", "bad-move", "move", _move(verb="win"), _BAG),
    Edit("MOVE-2", "keep-without-draw", "not-now", "move", _bare("keep"), _HANDS),
    Edit("TABLE-1", "cell-apart", "bad-cell", "place", _placement(2, lambda _: 6), _HANDS),
    Edit("TABLE-2", "turn-plus-3", "bad-turn", "place", _placement(4, lambda r: r + 3), _HANDS),
    Edit("BAG-5", "no-fit-proof-empty", _FITS, "draw", put(lacks=b""), _HANDS, _has_masks),
    Edit("BAG-4", "not-the-tile-turned-up", _UNHELD, "place", _placement(0, lambda a: a ^ 1),
         _BASIC),
    Edit("TABU-2", "lift-of-no-taboo", "bad-taboo", "taboo", _move(verb="lift"), _TABU),
    Edit("LIMBO-1", "add-to-no-limbo", "bad-limbo", "lay", _move(verb="add", target=9), _LIMBO),
)  # fmt: skip
_VARIATIONS = (
    _bytes("body-empty", lambda _: b""),
    _bytes("body-cut", lambda body: body[:-1]),
    _bytes("body-with-trailing-byte", lambda body: body + b"\xc0"),
    _bytes("body-as-map-16", lambda body: b"\xde\0\3" + body[1:]),
    _encoding("ENC-1", "key-repeated", "82 a161 00 a161 00"),
    _encoding("ENC-1", "key-a-number", "81 00 00"),
    _encoding("ENC-1", "extension-type", "d4 01 00"),
    _encoding("ENC-2", "map-of-65", "de0041" + "".join(f"a1{n:02x}00" for n in range(48, 113))),
    _field("body-a-list", _COMMIT, lambda body: [body]),
    _field("no-kind", _COMMIT, without("kind")),
    _field("kind-as-bytes", _COMMIT, within("kind", str.encode)),
    _field("no-ext", _COMMIT, without("ext")),
    _field("ext-a-list", _COMMIT, put(ext=[])),
    _field("commit-without-hash", _COMMIT, without("hash")),
    _field("hash-of-31-bytes", _COMMIT, _shorter("hash")),
    _field("coin-plus-2", _OPEN, within("value", lambda value: value + 2)),
    _field("salt-as-text", _OPEN, put(salt="s" * 32)),
    _field("guess-of-colour-10", "guess", in_first("guess", lambda _: 10), _TOP),
    _field("count-of-minus-1", "answer", in_first("counts", lambda _: -1), _TOP),
    _field("reveal-with-nil", "reveal", in_first("secret", lambda _: None), _TOP),
    _length("answer-short-of-a-sum", "answer", _shorter("sums"), _TOP),
    _length("reveal-of-9", "reveal", _shorter("secret"), _TOP),
    Edit("TOP-1", "line-sum-changed", "not-a-permutation", "hide", in_first("sums", flipped), _TOP),
    Edit("TOP-3", "answer-sum-changed", "false-answer", "answer", in_first("sums", flipped), _TOP),
    Edit("TOP-4", "reveal-salt-changed", "false-reveal", "reveal", within("salt", flipped), _TOP),
    _field("key-of-31-bytes", "key", _shorter("key"), _BAG),
    _field("proof-of-63-bytes", "key", _shorter("proof"), _BAG),
    Edit("PROOF-1", "proof-short-of-a-scalar", "bad-bag-key", "key", _shorter("proof", 32), _BAG),
    Edit("BAG-1", "key-response-changed", "bad-bag-key", "key", _response("proof"), _BAG),
    _length("shuffle-short-of-a-link", "shuffle", _shorter("links"), _BAG),
    Edit("BAG-2", "shuffle-link-changed", "bad-shuffle", "shuffle", in_first("links", lambda _: G),
         _BAG),
    Edit("BAG-3", "shares-reversed", "false-share", "shares", within("shares", lambda s: s[::-1]),
         _HANDS),
    _length("share-given-early", "shares", within("shares", lambda shares: [*shares, G]), _BAG),
    Edit("GROUP-1", "share-with-top-bit", "bad-point", "shares", in_first("shares", _top_bit),
         _BAG),
    _field("move-without-masks", "move", without("masks"), _BAG),
    _field("move-without-target", "move", within("move", without("target")), _BAG),
    _field("cell-at-128", "place", _placement(2, lambda _: 128), _HANDS),
    _field("slot-256", "place", put(slots=[256]), _HANDS),
    _length("placement-of-4", "place", within("move", in_first("put", lambda p: p[:4])), _HANDS),
    _length("place-without-slot", "place", put(slots=[]), _HANDS),
    _length("place-with-mask", "place", put(masks=[G]), _HANDS),
    Edit("ENC-4", "draw-short-of-a-mask", "wrong-length", "draw", _shorter("masks"), _HANDS,
         _has_masks),
    Edit("MOVE-1", "place-with-target", "bad-move", "place", _move(target=0), _HANDS),
    Edit("MOVE-1", "place-of-nothing", "bad-move", "place", _bare("place"), _HANDS),
    Edit("MOVE-1", "colour-4-of-4", "bad-move", "place", _placement(0, lambda _: 4), _HANDS),
    Edit("MOVE-1", "pass-in-guerra", "bad-move", "draw", _move(verb="pass"), ["guerra"]),
    Edit("MOVE-2", "draw-twice", "not-now", "keep", _bare("draw"), _HANDS),
    Edit("MOVE-2", "end-before-acting", "not-now", "move", _bare("end"), _TABU),
    Edit("MOVE-2", "keep-after-acting", "not-now", "end", _bare("keep"), _TABU),
    Edit("TABLE-1", "first-tile-off-centre", "bad-cell", "place", _placement(2, lambda _: 2),
         _BASIC),
    Edit("TABLE-2", "first-tile-turned", "bad-turn", "lay", _placement(4, lambda _: 1), _LIMBO),
    Edit("TABLE-2", "one-colour-tile-turned", "bad-turn", "place", _placement(4, lambda _: 1),
         _HANDS, _places_one_colour),
    Edit("BAG-4", "slot-not-in-hand", _UNHELD, "place", in_first("slots", lambda s: s ^ 1), _HANDS),
    Edit("BAG-4", "show-proof-empty", _UNHELD, "place", put(shows=b""), _HANDS),
    Edit("BAG-4", "show-proof-needless", _UNHELD, "keep", put(shows=bytes(64)), _HANDS),
    Edit("BAG-4", "gift-not-proved", _UNHELD, "give", _response("shows"), _LIMBO),
    Edit("BAG-5", "no-fit-proof-needless", _FITS, "place", put(lacks=bytes(64)), _HANDS),
    Edit("BAG-5", "no-fit-response-changed", _FITS, "draw", _response("lacks"), _HANDS, _has_masks),
    Edit("TABU-2", "taboo-laid-twice", "bad-taboo", "lift", _move(verb="taboo"), _TABU),
)  # fmt: skip


def record_cases() -> Iterator[RecordCase]:
    for edit in (*IN_KIT, *_VARIATIONS):
        yield RecordCase(edit.requirement, edit.name, edit.sample, edit.games, edit in IN_KIT)
