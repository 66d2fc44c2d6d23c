"""Limbo for two (spec/limbo.md). Seat 1 starts, unless a scene has another coin."""

from collections.abc import Iterator

from toprench.peer.conformance.records.record_case import RecordCase
from toprench.peer.conformance.records.scenes import forms
from toprench.peer.conformance.records.scenes.forms import move
from toprench.peer.conformance.records.scenes.scene import Scene
from toprench.peer.staging.fields import put, within

_BAD = "bad-limbo"
_UNHELD = "tile-not-held"
# The starter also draws (3, 0) and (1, 3), and so can lay six.
_HANDS = "00 02 03 31 10", "01 11 12 22 23"
_BAG = "30 13 32 21 20 33"
_FOUR = "01 11 12 22"
_SIX = f"{_FOUR} 23 30"
# No corner belongs to all four cells of these.
_STRIP = "11@0,0 01@1,0 30@2,0 12@-1,0"
_TRIANGLE = "11@0,0 12@1,0 01@-1,0 13@0,1"


def _first_move(dealt: Scene) -> Iterator[RecordCase]:
    refusals = {
        "lay-of-1": f"{_BAD} lay 01",
        "lay-of-3": f"{_BAD} lay 01 11 12",
        "lay-of-7": f"{_BAD} lay {_SIX} 13@2,0",
        "add-before-any-lay": f"{_BAD} add 0 {_FOUR}",
        "first-cell-off-centre": "bad-cell lay 01@2,0 11@3,0 12@3,-1 22@2,-1",
        "first-tile-turned": "bad-turn lay 01@0,0/1 11@0,1 12@1,1 22@2,1",
        "tiles-out-of-order": "bad-cell lay 01@0,0 12@1,-1 11@1,0 22@0,-1",
        "cell-twice": "bad-cell lay 01 11 12 13@1,-1",
        "one-colour-turned": "bad-turn lay 01 11@1,0/1 12 22",
        "turn-3": "bad-turn lay 01 11 12 23@0,-1/3",
        "turn-minus-1": "bad-turn lay 01 11 12@1,-1/-1 22",
        "cell-before-turn": "bad-cell lay 01@3,3/3",
        "last-tile-does-not-match": "no-match lay 01 11 12 30",
        "sixth-matches-one-side": f"no-match lay {_FOUR} 23 13@-1,0/0",
        "tile-twice": f"{_UNHELD} lay 01 11 12@1,-1 12@2,0",
        "tile-of-the-other-hand": f"{_UNHELD} lay 01 11 12 02",
        "gift-of-the-other-hand": f"{_UNHELD} give 00",
        "gift-of-the-bag": f"{_UNHELD} give 33",
        "colour-4": "bad-move lay 01 11 12 24",
        "gift-of-colour-4": "bad-move give 40",
        "colour-before-twice": "bad-move lay 01 01 12 24",
        "twice-before-size": f"{_UNHELD} lay 11 11",
        "target-before-cell": f"{_BAD} add 0 01@3,3",
        "most-before-cell": f"{_BAD} lay 13@3,3 01@0,0 11 12 22 23 30",
        "cell-before-least": "bad-cell lay 01@3,3",
        "match-before-least": "no-match lay 01 22",
        "first-tile-before-second": "no-match lay 01 22 12@3,3 11@4,4",
        "least-before-holding": f"{_BAD} lay 00",
    }
    for name, refusal in refusals.items():
        reason, words = refusal.split(maxsplit=1)
        yield dealt.refuses(name, reason, f"1 {words}")
    backwards = "1 lay 22@0,0 12@-1,0 11@-1,-1 01@0,-1"
    yield dealt.play(backwards).goes_on("slots-in-the-order-of-put")
    yield dealt.refuses("slots-sorted", _UNHELD, backwards, within("slots", sorted))
    yield dealt.refuses("one-slot-for-all", _UNHELD, backwards, put(slots=[0] * 4))
    yield dealt.refuses("slot-too-few", "wrong-length", backwards, put(slots=[6, 4, 2]))
    yield dealt.refuses("slots-before-holding", "bad-field", backwards, put(slots=[1, 4, 2, 256]))
    yield dealt.refuses("lay-not-proved", _UNHELD, backwards, put(shows=b""))
    yield dealt.refuses("size-before-slots", _BAD, "1 lay 22", put(slots=None))
    yield dealt.refuses("gift-without-slot", "wrong-length", "1 give 01", put(slots=[], shows=b""))
    yield dealt.refuses("gift-as-a-slot-alone", "bad-move", "1 give 01", move(tile=None))
    yield dealt.refuses("other-seat-moves-first", "out-of-turn", "0 give 00")
    yield dealt.play(f"1 lay {_STRIP}").goes_on("strip")
    yield dealt.play("1 lay 01@0,0 11@1,0 12@2,0 22@3,0 23@4,0 13@5,0").goes_on("strip-of-6")
    yield dealt.play(f"1 lay {_TRIANGLE}").goes_on("triangle")
    yield from forms.wrong_forms(dealt, "1 give 01")
    yield from forms.wrong_verbs(dealt, "1 give 01", "lay add give")


def _turns(dealt: Scene) -> Iterator[RecordCase]:
    yield dealt.refuses("starter-shares-first", "out-of-turn", "1 shares")
    yield from forms.wrong_shares(dealt, 0)
    laid = dealt.play(f"1 lay {_FOUR}")
    yield laid.refuses("add-after-lay", "not-now", "1 add 0 23")
    yield laid.refuses("lay-after-lay", "not-now", "1 lay 23 30")
    yield laid.refuses("laid-before-target", "not-now", "1 add 1 23")
    yield laid.refuses("twice-before-laid", _UNHELD, "1 lay 23 23")
    yield laid.refuses("gift-of-a-laid-tile", _UNHELD, "1 give 01")
    yield laid.refuses("other-seat-moves-before-gift", "out-of-turn", "0 give 00")
    given = laid.play("1 give 13")
    yield given.refuses("move-before-the-draw", "out-of-turn", "early 0 give 00")
    yield given.play("1 shares").refuses("drawer-shares", "wrong-kind", "0 shares")
    yield given.refuses("second-gift", "out-of-turn", "1 give 23")
    yield given.refuses("target-1-of-1", _BAD, "0 add 1 00@-1,0")
    yield given.refuses("target-minus-1", _BAD, "0 add -1 00@-1,0")
    yield given.refuses("add-to-7", _BAD, "0 add 0 00@-1,0 10@0,1 13@2,0")
    yield given.refuses("add-on-a-taken-cell", "bad-cell", "0 add 0 00@0,0")
    yield given.refuses("add-does-not-match", "no-match", "0 add 0 31@-1,0/0")
    yield given.refuses("laid-tile-added-again", _UNHELD, "0 add 0 01@-1,0")
    as_another = put(slots=[11], shows=b"")
    yield given.refuses("shown-slot-as-another", _UNHELD, "0 add 0 00@-1,0", as_another)
    yield given.refuses("shown-gift-as-another", _UNHELD, "0 give 00", as_another)
    yield given.refuses("shown-gift-proved", _UNHELD, "0 give 13", put(shows=bytes(64)))
    added = given.play("0 add 0 00@-1,0")
    yield added.refuses("add-after-add", "not-now", "0 add 0 13@2,0")
    yield added.refuses("lay-after-add", "not-now", "0 lay 02 32 13 31")
    full = given.play("0 add 0 13@2,0 00@-1,0; 0 give 02")
    yield full.goes_on("shown-and-hidden-added")
    yield full.refuses("add-to-a-full-limbo", _BAD, "1 add 0 23@-1,-1")
    yield given.play("0 give 02").refuses("gift-given-away", _UNHELD, "1 give 13")
    yield full.play("0 resign 1").ends("resigned", [0, 0], [0])


def _empty_hand_or_bag(dealt: Scene) -> Iterator[RecordCase]:
    by_gift = dealt.play(f"1 lay {_SIX}; 1 give 13")
    yield by_gift.ends("hand-emptied-by-a-gift", [-6, 6], [1], in_kit=True)
    yield by_gift.refuses("draw-after-the-end", "out-of-turn", "1 shares")
    by_lay = dealt.play(f"1 lay {_FOUR}; 1 give 13; 0 give 02; 1 lay 23 30 02 21")
    yield by_lay.ends("hand-emptied-by-a-lay", [-6, 8], [1])
    yield by_lay.refuses("gift-from-an-empty-hand", "out-of-turn", "1 give 23")
    last_drawn = dealt.play("1 give 13; 0 give 13;" * 2)
    yield last_drawn.goes_on("last-tile-drawn")
    yield last_drawn.play("1 give 13").ends("bag-empty-and-tied", [-8, -8], [0, 1])
    laid = last_drawn.play(f"1 lay {_FOUR}")
    yield laid.goes_on("lay-with-an-empty-bag")
    yield laid.play("1 give 13").ends("bag-empty", [-8, 0], [1], in_kit=True)


def _full_limbos(keyed: Scene) -> Iterator[RecordCase]:
    dealt = keyed.deal("00 02 21 13 31", "01 11 12 22 03", bag="23 10 32 30 20 33")
    begun = dealt.play(f"1 lay {_FOUR}; 1 give 03")
    one_full = begun.play("0 lay 00 02 21 13; 0 give 31; 1 add 0 23 30; 1 give 10")
    yield one_full.goes_on("one-limbo-full")
    yield one_full.refuses("target-counts-all-limbos", _BAD, "0 add 0 32@-1,-1 20@-1,0")
    over = one_full.play("0 add 1 32 20")
    yield over.ends("limbos-full", [4, 5], [1], in_kit=True)
    yield over.refuses("gift-after-full-limbos", "out-of-turn", "0 give 03")
    yield begun.play("""
        0 lay 00 02 21 13 32; 0 give 31; 1 add 0 23 30; 1 give 10; 0 give 20; 1 add 1 20
    """).ends("limbos-filled-by-one-seat", [4, 4], [0, 1])


def _several_limbos() -> Iterator[RecordCase]:
    """Seat 0 fills seat 1's first limbo, and seat 1 lays a second. (4, 4) goes to and fro."""
    keyed = Scene.begin("limbo", {"colours": 5}).with_keys()
    dealt = keyed.deal("23 30 32 20 42", "01 11 12 22 44", bag="00 02 14 21 24 13 34 40 41 03 43")
    two = dealt.play(f"""
        1 lay {_FOUR}; 1 give 44; 0 add 0 23 30; 0 give 44
        1 give 44; 0 give 44; 1 give 44; 0 give 44; 1 lay 00 02 21 13; 1 give 44
    """)
    yield two.play("0 add 1 32 20; 0 give 44").goes_on("two-full-limbos-of-one-seat")
    over = two.play("0 give 44; 1 give 44; 0 lay 14 42 24 43 34 41")
    yield over.ends("limbos-full-beside-one-of-4", [3, 8], [1])


def _fans() -> Iterator[RecordCase]:
    dealt = Scene.begin("limbo", {"limbo-shape": "fan"}).with_keys().deal(*_HANDS, bag=_BAG)
    yield dealt.play(f"1 lay {_SIX}").goes_on("fan-of-6")
    yield dealt.play("1 lay 11@0,0 01@1,0 30@2,0 12@0,1").goes_on("fan-on-the-right")
    yield dealt.play("1 lay 11@0,0 12@-1,0 22@-2,0 01@0,1").goes_on("fan-on-the-left")
    yield dealt.refuses("strip-for-a-fan", _BAD, f"1 lay {_STRIP}")
    yield dealt.refuses("triangle-for-a-fan", _BAD, f"1 lay {_TRIANGLE}")
    yield dealt.refuses("match-before-fan", "no-match", "1 lay 11@0,0 01@1,0 30@2,0 22@-1,0")
    yield dealt.refuses("fan-before-next-cell", _BAD, f"1 lay {_STRIP} 22@9,9")
    given = dealt.play(f"1 lay {_FOUR}; 1 give 13")
    yield given.play("0 add 0 00@-1,0").goes_on("fan-extended-backwards")
    yield given.refuses("add-breaks-the-fan", _BAD, "0 add 0 10@0,1")


def _open_draws() -> Iterator[RecordCase]:
    """Two games. Seat 0 starts the first, and its slots 10 and 11 are shown."""
    begun = Scene.begin("limbo", {"open-draws": True, "games": 2}, coin=(0, 0))
    dealt = begun.with_keys().deal(*_HANDS[::-1], bag=_BAG).play("1 shares; 0 shares")
    yield dealt.refuses("open-draw-as-another", _UNHELD, "0 give 01", put(slots=[10], shows=b""))
    yield dealt.refuses("open-draw-proved", _UNHELD, "0 give 30", put(shows=bytes(64)))
    given = dealt.play("0 give 30")
    yield given.refuses("open-drawer-shares-first", "out-of-turn", "1 shares")
    yield given.play("0 shares").refuses("open-draw-not-shown", "wrong-kind", "early 1 give 00")
    yield given.play("0 shares; 1 shares; 1 give 32").goes_on("open-draw-given")
    lost = given.play("1 lay 00 03 31 10; 1 give 30; 0 give 30; 1 give 30; 0 give 30")
    yield lost.play("1 key").goes_on("winner-starts-in-its-turn", [-8, 0])
    between = dealt.play(f"0 lay {_SIX}; 0 give 13").next_game()
    yield between.goes_on("one-game-of-two", [6, -6])
    yield between.refuses("same-seat-starts-again", "out-of-turn", "0 key")
    second = between.with_keys().deal(*_HANDS, bag=_BAG)
    yield second.refuses("limbo-of-the-last-game", _BAD, "1 add 0 01")
    over = second.play(f"1 lay {_FOUR}; 1 give 13; 0 give 02; 1 lay 23 30 02 21")
    yield over.ends("totals-of-two-games", [0, 2], [1])


def record_cases() -> Iterator[RecordCase]:
    begun = Scene.begin("limbo")
    keyed = begun.with_keys()
    dealt = keyed.deal(*_HANDS, bag=_BAG)
    yield from forms.wrong_dealing(begun)
    for cases in _first_move, _turns, _empty_hand_or_bag:
        yield from cases(dealt)
    yield from _full_limbos(keyed)
    yield from _several_limbos()
    yield from _fans()
    yield from _open_draws()
