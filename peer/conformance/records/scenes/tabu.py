"""What Tabú adds to Penta (spec/tabu.md). Seat 1 starts."""

from collections.abc import Iterator

from toprench.peer.conformance.records.record_case import RecordCase
from toprench.peer.conformance.records.scenes import penta
from toprench.peer.conformance.records.scenes.forms import move
from toprench.peer.conformance.records.scenes.scene import Scene
from toprench.peer.staging.fields import put

_BAD = "bad-taboo"
_UNHELD = "tile-not-held"
# With the table at (0, 1), these two taboos leave no tile that is allowed and fits.
_BOTH_LAID = "1 taboo 00; 1 taboo 11"


def _changes(dealt: Scene) -> Iterator[RecordCase]:
    yield dealt.refuses("taboo-of-two-colours", _BAD, "1 taboo 02")
    yield dealt.refuses("taboo-of-colour-4", "bad-move", "1 taboo 00", move(tile=[4, 4]))
    yield dealt.refuses("taboo-not-held", _UNHELD, "1 taboo 22")
    yield dealt.refuses("taboo-not-proved", _UNHELD, "1 taboo 00", put(shows=b""))
    yield dealt.refuses("taboo-before-holding", _BAD, "1 taboo 10")
    yield dealt.refuses("lift-before-taboo", _BAD, "1 lift 00")
    laid = dealt.play("1 taboo 00")
    yield laid.refuses("taboo-again-in-one-turn", _BAD, "1 taboo 00")
    yield laid.refuses("lift-in-the-same-turn", _BAD, "1 lift 00")
    yield laid.refuses("end-after-a-change-alone", "not-now", "1 end")
    yield laid.refuses("other-seat-moves-after-taboo", "out-of-turn", "0 place 13")
    yield laid.refuses("laid-slot-as-another", _UNHELD, "1 taboo 22", put(slots=[0], shows=b""))
    yield laid.refuses("draw-with-an-allowed-fit", "tile-fits", "1 draw")
    placed = laid.play("1 place 12@1,0")
    yield placed.refuses("lift-after-acting-in-the-same-turn", _BAD, "1 lift 00")
    yield placed.refuses("other-seat-moves-before-end", "out-of-turn", "0 place 22")

    other = placed.play("1 end")
    yield other.refuses("lift-of-the-other-seat", _BAD, "0 lift 00")
    yield other.refuses("taboo-of-a-taboo-colour", _BAD, "0 taboo 00")
    yield other.refuses("end-of-the-other-seat", "not-now", "0 end")
    back = other.play("0 place 22@1,-1; 0 taboo 33; 0 end")
    yield back.refuses("taboo-again-next-turn", _BAD, "1 taboo 00")
    yield back.refuses("lift-of-two-colours", _BAD, "1 lift 02")
    yield back.refuses("lift-with-another-slot", _UNHELD, "1 lift 00", put(slots=[2]))
    yield back.refuses("lift-without-slot", "wrong-length", "1 lift 00", put(slots=[]))
    yield back.refuses("lift-proved", _UNHELD, "1 lift 00", put(shows=bytes(64)))
    yield back.refuses("taboo-laid-after-acting-binds", "taboo-colour", "1 place 23")
    lifted = back.play("1 lift 00")
    yield lifted.refuses("taboo-after-lift-in-one-turn", _BAD, "1 taboo 00")
    yield lifted.refuses("lift-twice", _BAD, "1 lift 00")
    yield lifted.refuses("draw-with-a-lifted-fit", "tile-fits", "1 draw")
    yield lifted.play("1 place 00; 1 taboo 11; 1 end").goes_on("lifted-tile-placed-at-once")
    again = lifted.play("1 place 02@-1,0; 1 end; 0 place 20; 0 lift 33; 0 end; 1 taboo 00")
    yield again.goes_on("lifted-tile-laid-again")

    yield laid.refuses("own-taboo-on-the-left", "taboo-colour", "1 place 02@-1,0")
    yield laid.refuses("laid-tile-placed", "taboo-colour", "1 place 00@-1,0")
    yield other.refuses("taboo-on-the-right", "taboo-colour", "0 place 20@1,-1")
    yield laid.refuses("cell-before-colour", "bad-cell", "1 place 02@3,3")
    yield laid.refuses("match-before-colour", "no-match", "1 place 02@1,0/0")
    yield laid.refuses("colour-before-holding", "taboo-colour", "1 place 10@1,0")

    yield placed.refuses("place-after-place", "not-now", "1 place 23")
    yield placed.refuses("acted-before-cell", "not-now", "1 place 11@3,3")
    yield placed.refuses("draw-after-place", "not-now", "1 draw")
    yield placed.refuses("keep-after-place", "not-now", "1 keep")


def _draws(drawn: Scene) -> Iterator[RecordCase]:
    """Seat 1 has forced itself to draw, and has drawn (0, 3)."""
    yield drawn.refuses("drawn-tile-is-taboo", "taboo-colour", "1 place 03@-1,0")
    yield drawn.refuses("end-after-draw", "not-now", "1 end")
    yield drawn.refuses("drawn-before-taboo", "not-now", "1 taboo 02")
    kept = drawn.play("1 keep")
    yield kept.refuses("keep-after-keep", "not-now", "1 keep")
    yield kept.refuses("draw-after-keep", "not-now", "1 draw")
    yield kept.refuses("place-after-keep", "not-now", "1 place 12")
    other = kept.play("1 end; 0 draw")
    yield other.refuses("taboo-after-draw", "not-now", "0 taboo 22")
    back = other.play("0 keep; 0 taboo 22; 0 end; 1 draw")
    yield back.refuses("lift-after-draw", "not-now", "1 lift 00")
    yield back.play("1 keep; 1 lift 00; 1 end; 0 draw").refuses("keep-first", "not-now", "0 end")


def _passes(drawn: Scene) -> Iterator[RecordCase]:
    """The bag runs out with 7 tiles in seat 0's hand, and 8 in seat 1's, two of them laid."""
    script = "1 keep; 1 end; 0 draw; 0 keep; 0 end; 1 draw;" * 2 + "1 keep; 1 end; 0 pass"
    one = drawn.play(script)
    yield one.refuses("pass-after-pass", "not-now", "0 pass")
    yield one.refuses("place-after-pass", "not-now", "0 place 10")
    two = one.play("0 end; 1 pass; 1 end")
    yield two.goes_on("two-passes")
    three = two.play("0 pass; 0 end")
    yield three.goes_on("three-passes")
    four = three.play("1 pass")
    yield four.goes_on("four-passes-before-end")
    over = four.play("1 end")
    yield over.ends("four-passes", [7, 8], [0], in_kit=True)
    yield over.refuses("fifth-pass", "out-of-turn", "0 pass")
    changed = two.play("0 taboo 22; 0 pass; 0 taboo 33; 0 end; 1 pass; 1 lift 00; 1 end")
    yield changed.ends("changes-among-the-passes", [7, 8], [0])
    # Only tiles with colour 1 or 2 fit after this.
    counted_again = three.play("""
        1 lift 00; 1 place 02@-1,0; 1 end; 0 taboo 22; 0 pass; 0 end; 1 pass; 1 end; 0 pass; 0 end
    """)
    yield counted_again.goes_on("place-among-the-passes")
    yield counted_again.play("1 pass; 1 end").ends("four-passes-and-tied", [7, 7], [0, 1])


def _last_tiles(last: Scene) -> Iterator[RecordCase]:
    only_laid = last.play("1 taboo 33; 1 end; 0 place 22; 0 taboo 00; 0 end")
    yield only_laid.goes_on("only-laid-tiles-left")
    over = only_laid.play("1 draw; 1 keep; 1 end; 0 lift 00; 0 place 00")
    yield over.ends("laid-tile-counts", [0, 2], [0])
    yield over.refuses("end-after-the-last-tile", "out-of-turn", "0 end")


def _next_game() -> Iterator[RecordCase]:
    """The first game is blocked with colour 3 taboo, and the second begins by placing it."""
    begun = Scene.begin("tabu", {"games": 2, "board": 2}, coin=(1, 0))
    first = begun.with_keys().deal("21 03 20 30 32", "02 12 13 33 01", bag="10").play("""
        1 place 01@-1,0; 1 end; 0 place 20@-1,-1; 0 end; 1 place 12@0,-1; 1 end
        0 place 21@1,-1; 0 end; 1 taboo 33; 1 place 02@1,0
    """)  # fmt: skip
    second = first.next_game().with_keys().deal("33 01 02 03 10", "11 12 13 20 21", bag="30")
    yield second.play("0 place 03; 0 taboo 33").goes_on("taboos-end-with-the-game", [3, 2])


def record_cases() -> Iterator[RecordCase]:
    begun = Scene.begin("tabu")
    to_place = penta.dealt_to_place(begun)
    yield from penta.shared_cases(begun, to_place, "place draw keep pass taboo lift end")
    yield from _last_tiles(penta.last_tiles(to_place))
    dealt = begun.with_keys().deal("22 10 20 13 33", "00 11 02 12 23", bag="01 03 21 30 31 32")
    yield from _changes(dealt)
    drawn = dealt.play(f"{_BOTH_LAID}; 1 draw")
    yield from _draws(drawn)
    yield from _passes(drawn)
    yield from _next_game()
