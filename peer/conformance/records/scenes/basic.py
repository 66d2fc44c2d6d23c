"""The basic game and solitaire (spec/basic.md, spec/solitaire.md).

A script is written for two, with seat 1 as the starter. In solitaire seat 0 plays both parts.
"""

from collections.abc import Iterator

from toprench.peer.conformance.records.record_case import RecordCase
from toprench.peer.conformance.records.scenes import forms
from toprench.peer.conformance.records.scenes.scene import Scene
from toprench.peer.staging.fields import put

# Tile x matches the one before it on the cell (x, 0). The last also fits elsewhere.
_LONG_ROW = """
    05 55 54 24 21 11 12 52 50 20 23 13 15 65 64 14 10 30 33 03 04
    44 45 35 36 56 53 43 46 26 22 42 41 01 06 66 60 00 02 32 31
"""


def _cases(game: str, coin: tuple[int, ...]) -> Iterator[RecordCase]:
    first = len(coin) - 1
    totals = [0] * len(coin)
    keyed = Scene.begin(game, {"colours": 3}, coin).with_keys()

    # (1, 1) and (1, 2) are set aside, though both would fit after (0, 1). So is (2, 2).
    dealt = keyed.deal(bag="00 11 12 01 22 10 02 20 21")
    opening = f"{first} place 00"
    yield from forms.wrong_shares(dealt, 0)
    yield from forms.wrong_forms(dealt, opening)
    yield from forms.wrong_verbs(dealt, opening, "place")
    yield dealt.refuses("first-cell-off-centre", "bad-cell", f"{opening}@1,0")
    yield dealt.refuses("first-tile-another", "tile-not-held", f"{first} place 01")
    yield dealt.refuses("first-turn-before-tile", "bad-turn", f"{first} place 01@0,0/1")
    yield dealt.refuses("two-tiles", "bad-move", f"{opening} 01")
    yield dealt.refuses("colour-3", "bad-move", f"{first} place 03@0,0")
    yield dealt.refuses("slot-named", "wrong-length", opening, put(slots=[0]))
    third = dealt.play(opening)
    yield third.refuses("cell-taken", "bad-cell", "0 place 01@0,0")
    yield third.refuses("turn-minus-1", "bad-turn", "0 place 01@1,0/-1")
    yield third.refuses("turn-3", "bad-turn", "0 place 01@1,0/3")
    yield third.refuses("one-colour-turned", "bad-turn", "0 place 00@1,0/1")
    yield third.refuses("cell-before-turn", "bad-cell", "0 place 01@3,3/3")
    yield third.refuses("turn-does-not-match", "no-match", "0 place 01@1,0/1")
    yield third.refuses("mirror-image", "tile-not-held", "0 place 10@1,0")
    yield third.refuses("match-before-tile", "no-match", "0 place 11@1,0")
    yield third.refuses("tile-before-slots", "tile-not-held", "0 place 10@1,0", put(slots=None))
    yield third.refuses("shares-for-a-fit", "wrong-kind", "0 place 01", put(kind="shares"))
    sixth = third.play("0 place 01@1,0")
    yield sixth.refuses("tile-set-aside", "tile-not-held", "0 place 11")
    over = sixth.play(f"0 place 10; {first} place 02; 0 place 20; {first} place 21")
    yield over.ends("last-tile-placed", totals, [])
    yield over.refuses("shares-after-the-end", "out-of-turn", "0 shares")

    aside = keyed.deal(bag="11 02 20 00 12 21 01 10 22").play(f"""
        {first} place 11; {first} place 12@1,0; 0 place 21@1,-1; {first} place 01; 0 place 10
    """)
    yield aside.ends("last-tile-set-aside", totals, [], in_kit=True)

    # Beyond (3, 0) the board ends. (2, 2) would fit there alone, and is set aside.
    small = Scene.begin(game, {"colours": 3, "board": 2}, coin).with_keys()
    edge = small.deal(bag="00 10 11 21 22 12").play(f"""
        {first} place 00; 0 place 10@1,0; {first} place 11@2,0; 0 place 21@3,0
    """)
    yield edge.refuses("cell-off-the-board", "bad-cell", "0 place 12@4,0/1")
    yield edge.play("0 place 12").goes_on("fit-off-the-board")

    # Nothing fits after the sixth tile, and the other ten are still turned up.
    blocked = Scene.begin(game, {"board": 2}, coin).with_keys().deal(bag="10 01 20 12 21 02")
    five = blocked.play(f"""
        {first} place 10; 0 place 01@-1,0; {first} place 20@-1,-1; 0 place 12@0,-1
        {first} place 21@1,-1
    """)
    yield five.refuses("one-side-of-two-matches", "no-match", "0 place 00@1,0")
    yield five.play("0 place 02@1,0").ends("nothing-fits", totals, [])


def _bare_table() -> Iterator[RecordCase]:
    """The board 20 has an edge too."""
    *row, last = _LONG_ROW.split()
    keyed = Scene.begin("solitaire", {"colours": 7, "board": 20}, (0,)).with_keys()
    script = ";".join(f"0 place {tile}@{x},0" for x, tile in enumerate(row))
    at_the_edge = keyed.deal(bag=_LONG_ROW).play(script)
    yield at_the_edge.refuses("cell-off-board-20", "bad-cell", f"0 place {last}@40,0")


def record_cases() -> Iterator[RecordCase]:
    yield from _cases("basic", (0, 1))
    begun = Scene.begin("basic", {"colours": 3})
    yield from forms.wrong_dealing(begun)
    dealt = begun.with_keys().deal(bag="00 11 12 01 22 10 02 20 21")
    yield dealt.refuses("drawer-shares-first", "out-of-turn", "1 shares")
    yield dealt.refuses("other-seat-places", "out-of-turn", "0 place 00")
    aside = dealt.play("0 shares; 1 shares; 1 place 00; 1 shares; 0 shares")
    yield aside.refuses("same-seat-draws-again", "out-of-turn", "1 shares")
    yield aside.refuses("place-for-no-fit", "wrong-kind", "early 0 place 11@1,0")
    yield aside.play("0 resign 1").ends("resigned-by-the-other", [0, 0], [])

    yield from _cases("solitaire", (0,))
    yield from _bare_table()
    alone = Scene.before_coin("solitaire", {"colours": 3, "games": 2}, (0,))
    yield alone.refuses("key-without-a-coin", "wrong-kind", "0 key")
    committed = alone.play("0 coin-commit")
    yield committed.refuses("coin-of-1", "bad-field", "0 coin-open", put(value=1))
    yield committed.play("0 resign 0").ends("resigned", [0], [])
    script = "0 place 11; 0 place 12@1,0; 0 place 21@1,-1; 0 place 01; 0 place 10"
    first = committed.play("0 coin-open").with_keys().deal(bag="11 02 20 00 12 21 01 10 22")
    between = first.play(script).next_game()
    yield between.goes_on("one-game-of-two")
    second = between.with_keys().deal(bag="11 02 20 00 12 21 01 10 22")
    yield second.play(script).ends("two-games", [0], [])
