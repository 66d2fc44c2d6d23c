"""Guerra (spec/guerra.md). Seat 1 starts.

A record shows only the totals, so each bag is one in which a wrong rule gives other totals.
"""

from collections.abc import Iterator

from toprench.peer.conformance.records.record_case import RecordCase
from toprench.peer.conformance.records.scenes import forms
from toprench.peer.conformance.records.scenes.scene import Scene

# The third tile shares a colour with the first alone. The starter takes 1 and 1, the other 3 and 3.
_UNEVEN = "01 22 00 10 02 11 20 21 12"
# Every tile takes the one before it.
_EVEN = "00 01 10 11 12 21 22 20 02"
# The second to the fifth tile each share one half with the tile before, in each of the four ways.
# The starter takes 1, 1, 8 and 2, and the other 1 and 1. Two tiles are left on the pile.
_FOUR_WAYS = "01 21 32 30 02 11 33 00 22 13 20 31 12 03 23 10"


def drawn_out(keyed: Scene, bag: str) -> Scene:
    """The seats draw in turn until the bag is empty."""
    seats = (keyed.order[turn % len(keyed.order)] for turn in range(len(bag.split())))
    return keyed.deal(bag=bag).play(";".join(f"{seat} draw" for seat in seats))


def record_cases() -> Iterator[RecordCase]:
    begun = Scene.begin("guerra", {"colours": 3})
    keyed = begun.with_keys()
    dealt = keyed.deal(bag=_UNEVEN)
    yield from forms.wrong_dealing(begun)
    yield from forms.wrong_forms(dealt, "1 draw")
    yield from forms.wrong_verbs(dealt, "1 draw", "draw")
    yield dealt.refuses("shares-before-a-draw", "wrong-kind", "1 shares")
    yield dealt.refuses("other-seat-draws-first", "out-of-turn", "0 draw")
    drawn = dealt.play("1 draw")
    yield from forms.wrong_shares(drawn, 0)
    yield drawn.refuses("drawer-shares-first", "out-of-turn", "1 shares")
    yield drawn.play("0 shares").refuses("draw-before-the-tile", "wrong-kind", "early 1 draw")
    taken = drawn.play("0 shares; 1 shares; 0 draw; 1 shares; 0 shares; 1 draw; 0 draw")
    yield taken.refuses("taker-draws-again", "out-of-turn", "0 draw")
    yield taken.play("1 shares; 0 shares; 1 resign 0").ends(
        "resigned-with-tiles-taken", [0, 0], [1]
    )

    over = drawn_out(keyed, _UNEVEN)
    yield over.ends("top-tile-alone-counts", [6, 2], [0])
    yield over.refuses("draw-from-an-empty-bag", "out-of-turn", "0 draw")
    yield drawn_out(keyed, _EVEN).ends("tied", [4, 4], [0, 1])
    yield drawn_out(Scene.begin("guerra").with_keys(), _FOUR_WAYS).ends("either-half", [2, 12], [1])

    first = Scene.begin("guerra", {"colours": 3, "games": 2}).with_keys()
    won = drawn_out(first, "00 11 01 22 02 10 12 21 20")
    yield won.play("0 key").goes_on("loser-starts-in-its-turn", [2, 6])
    between = drawn_out(first, _UNEVEN).next_game()
    yield between.goes_on("one-game-of-two", [6, 2])
    yield drawn_out(between.with_keys(), _EVEN).ends("totals-of-two-games", [10, 6], [0])
