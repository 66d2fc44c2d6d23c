"""Limbo for three, with its secret gifts (spec/gift.md). Seat 1 starts."""

from collections.abc import Iterator

from toprench.peer.conformance.records.record_case import RecordCase
from toprench.peer.conformance.records.scenes.forgery import gift_for
from toprench.peer.conformance.records.scenes.forms import NO_POINT, NO_SCALAR, both, move
from toprench.peer.conformance.records.scenes.scene import Scene
from toprench.peer.conformance.records.scenes.seats import COIN, LIMBO_BAG, LIMBO_HANDS
from toprench.peer.staging.fields import Amend, Fields, put, within, without
from toprench.protocol.crypto.group import IDENTITY

_UNHELD = "tile-not-held"
_GIVE = "1 give 03"


def _gift(**changes: object) -> Amend:
    return within("gift", put(**changes))


def _encrypted(scene: Scene, receiver: int, blind: int) -> Amend:
    def amend(body: Fields) -> Fields:
        match = scene.settled()
        (slot,) = body["slots"]
        giver = match.bag, match.context(1), match.seeds[1]
        return body | {"gift": gift_for(*giver, slot, match.tiles[slot], receiver, blind)}

    return amend


def _wrong_gifts(dealt: Scene) -> Iterator[RecordCase]:
    faults: dict[str, tuple[str, Amend]] = {
        "gift-for-the-seat-before": ("false-gift", _encrypted(dealt, receiver=0, blind=7)),
        "gift-for-the-giver": ("false-gift", _encrypted(dealt, receiver=1, blind=7)),
        "gift-in-the-clear": ("false-gift", _encrypted(dealt, receiver=2, blind=0)),
        "gift-of-another-slot": ("false-gift", put(slots=[0])),
        "gift-of-the-next-hand": (_UNHELD, put(slots=[1])),
        "gift-of-two-slots": ("wrong-length", put(slots=[0, 3])),
        "gift-with-put": ("bad-move", move(put=[[0, 3, 0, 0, 0]])),
        "gift-with-target": ("bad-move", move(target=0)),
        "gift-with-mask": ("wrong-length", put(masks=[IDENTITY])),
        "gift-with-further-key": ("bad-field", _gift(c=IDENTITY)),
        "gift-without-proof": ("bad-field", within("gift", without("proof"))),
        "tile-before-slots": ("bad-move", both(move(tile=[0, 3]), put(slots=[]))),
        "lacks-before-given-slot": ("tile-fits", put(lacks=bytes(32), slots=[1])),
        "given-slot-before-gift": (_UNHELD, put(slots=[1], gift=None)),
        "a-before-b": ("bad-point", _gift(a=NO_POINT, b=None)),
        "b-before-proof": ("bad-point", _gift(b=NO_POINT, proof=None)),
        "proof-before-identity": ("bad-scalar", _gift(a=IDENTITY, proof=NO_SCALAR)),
    }
    for name, (reason, change) in faults.items():
        yield dealt.refuses(name, reason, _GIVE, change)
    unproved = put(shows=b"", gift={})
    yield dealt.refuses("shows-before-gift", _UNHELD, "1 lay 01 11 12 22", unproved)


def _turns(dealt: Scene) -> Iterator[RecordCase]:
    given = dealt.play(_GIVE)
    yield given.refuses("starter-shares-before-seat-0", "out-of-turn", "1 shares")
    yield given.refuses("turn-goes-backwards", "out-of-turn", "0 lay 04 43 33 34")
    yield given.refuses("hidden-gift-laid-unproved", _UNHELD, "2 lay 00 03 32 21", put(shows=b""))
    yield given.play("2 lay 00 03 32 21").goes_on("hidden-gift-laid")
    kept = given.play("2 give 00; 0 give 00")
    yield kept.refuses("gift-given-again", _UNHELD, "1 give 01", put(slots=[12]))
    yield given.play("2 give 03; 0 give 03; 1 lay 03 30 01 11").goes_on("gift-comes-round")


def _endings(dealt: Scene) -> Iterator[RecordCase]:
    emptied = dealt.play("1 lay 01 11 12 22 23 30; 1 give 03")
    yield emptied.ends("hand-emptied-by-a-gift", [-5, 6, -6], [1])
    # Eight tiles are left to draw, and the ninth gift is seat 0's.
    passed_round = dealt.play("1 give 03; 2 give 03; 0 give 03;" * 3)
    yield passed_round.ends("bag-empty", [-8, -9, -8], [0, 2])
    two_full = dealt.play("""
        1 lay 01 11 12 22; 1 give 03; 2 lay 00 02 21 13; 2 give 03; 0 lay 04 43 33 34; 0 give 03
        1 add 0 23 30; 1 give 03; 2 add 1 32 20
    """)
    yield two_full.goes_on("two-limbos-full")
    yield two_full.play("2 give 03; 0 add 2 44 40").ends("limbos-full", [4, 5, 5], [1, 2])


def _shown_gifts() -> Iterator[RecordCase]:
    begun = Scene.begin("limbo", {"colours": 5, "open-draws": True}, COIN)
    given = (
        begun.with_keys().deal(*LIMBO_HANDS, bag=LIMBO_BAG).play("1 give 30; 0 shares; 1 shares")
    )
    yield given.refuses("open-draw-not-shown", "wrong-kind", "early 2 lay 00 02 21 13")
    yield given.play("2 shares; 2 lay 30 00 02 21").goes_on("shown-gift-laid")
    kept = given.play("2 give 00; 0 give 00")
    yield kept.refuses("shown-gift-given-again", _UNHELD, "1 give 23", put(slots=[16]))


def record_cases() -> Iterator[RecordCase]:
    dealt = Scene.begin("limbo", {"colours": 5}, COIN).with_keys().deal(*LIMBO_HANDS, bag=LIMBO_BAG)
    for cases in _wrong_gifts, _turns, _endings:
        yield from cases(dealt)
    yield from _shown_gifts()
