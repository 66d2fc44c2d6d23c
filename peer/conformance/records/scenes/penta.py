"""What Penta and Tabú have in common, as cases of each (spec/penta.md).

Seat 1 starts, unless a scene has another coin.
"""

from collections.abc import Iterator

from toprench.peer.conformance.records.record_case import RecordCase
from toprench.peer.conformance.records.scenes import forms
from toprench.peer.conformance.records.scenes.forms import NO_POINT, NO_SCALAR, move
from toprench.peer.conformance.records.scenes.scene import Scene
from toprench.peer.staging.fields import in_first, put, within
from toprench.protocol.crypto.group import G

_UNHELD = "tile-not-held"
_PLACING = "20 01 22 30 00", "21 02 11 03 33"
# Seat 1 has no tile with colour 0 or 1.
_STUCK = "01 10 11 12 13", "22 23 32 33 24"
# Five tiles stand round the corner (0, 0), so the cell (0, -1) has two neighbours.
_FIVE_ROUND_A_CORNER = """
    1 place 11@-1,0; 1 end; 0 place 20@1,0; 0 end; 1 place 03@1,-1; 1 end; 0 place 01@-1,-1; 0 end
"""
_TO_THE_LAST_TILES = "1 place 21@0,1; 1 end; 0 place 30@0,-1; 0 end; 1 place 02@2,0"
_TO_THE_END = "1 end; 0 place 22; 0 end; 1 draw; 1 place 10@-2,-1; 1 end; 0 place 00"


def _first_move(dealt: Scene) -> Iterator[RecordCase]:
    """The table has (1, 2). The cell (1, 0) takes (0, 2) at turn 2."""
    refusals = {
        "cell-taken": "bad-cell 02@0,0/0",
        "cell-at-a-corner": "bad-cell 02@0,-1/0",
        "cell-of-minus-128": "bad-cell 02@-128,127/2",
        "turn-minus-1": "bad-turn 02@1,0/-1",
        "turn-3": "bad-turn 02@1,0/3",
        "one-colour-at-turn-2": "bad-turn 11@-1,0/2",
        "turn-that-does-not-match": "no-match 02@1,0/0",
        "half-a-side-matches": "no-match 11@0,1/0",
        "halves-in-the-same-order": "no-match 12@0,1/2",
        "cell-before-turn": "bad-cell 02@3,3/3",
        "turn-before-match": "bad-turn 33@1,0/1",
        "match-before-holding": "no-match 00@1,0/0",
        "colour-before-cell": "bad-move 04@3,3/0",
        "tile-of-the-other-hand": "tile-not-held 20@1,0",
        "tile-of-the-bag": "tile-not-held 23@1,0",
        "tile-of-the-table": "tile-not-held 12@1,0",
        "two-tiles-before-twice": "bad-move 02@1,0 02@-1,0",
    }
    for name, refusal in refusals.items():
        reason, words = refusal.split(maxsplit=1)
        yield dealt.refuses(name, reason, f"1 place {words}")
    legal = "1 place 02@1,0"
    yield dealt.refuses("colour-of-minus-1", "bad-move", legal, move(put=[[-1, 2, 1, 0, 2]]))
    yield dealt.refuses("cell-before-slots", "bad-cell", "1 place 02@3,3", put(slots=None))
    yield dealt.refuses("slot-of-minus-1", "bad-field", legal, put(slots=[-1]))
    yield dealt.refuses("slot-true", "bad-field", legal, put(slots=[True]))
    yield dealt.refuses("slot-255", _UNHELD, legal, put(slots=[255]))
    yield dealt.refuses("slot-of-another-tile", _UNHELD, legal, put(slots=[0]))
    yield dealt.refuses("slot-before-shows", _UNHELD, legal, put(slots=[1], shows=NO_SCALAR))
    yield dealt.refuses("holding-not-proved", _UNHELD, legal, put(shows=b""))
    yield dealt.refuses("other-seat-moves-first", "out-of-turn", "0 place 20@1,0")
    yield dealt.refuses("draw-with-a-fit", "tile-fits", "1 draw")
    yield dealt.refuses("keep-at-first", "not-now", "1 keep")
    yield dealt.refuses("bag-before-fit", "not-now", "1 pass")
    yield dealt.refuses("rules-before-slots", "not-now", "1 keep", put(slots=None))
    yield from forms.wrong_forms(dealt, legal)


def _set_up(dealt: Scene) -> Iterator[RecordCase]:
    yield dealt.refuses("starter-shares-first", "out-of-turn", "1 shares")
    yield from forms.wrong_shares(dealt, 0)
    half = dealt.play("0 shares")
    yield half.refuses("move-before-shares", "wrong-kind", "early 1 keep")
    yield half.play("1 shares").refuses("shares-of-nothing", "wrong-kind", "1 shares")
    yield half.play("1 resign 0").ends("resigned-in-the-deal", [0, 0], [1])


def _emptied_hand(dealt: Scene) -> Iterator[RecordCase]:
    crowded = dealt.play(_FIVE_ROUND_A_CORNER)
    yield crowded.refuses("only-left-side-matches", "no-match", "1 place 02@0,-1/0")
    yield crowded.refuses("only-right-side-matches", "no-match", "1 place 33@0,-1/0")
    yield crowded.refuses("tile-placed-again", _UNHELD, "1 place 11@-2,0")
    over = last_tiles(dealt).play(_TO_THE_END)
    yield over.ends("hand-emptied", [0, 1], [0])
    yield over.refuses("move-after-the-end", "out-of-turn", "1 draw")
    yield over.refuses("resign-after-the-end", "out-of-turn", "1 resign 1")


def last_tiles(dealt: Scene) -> Scene:
    """Seat 1 has placed all but (3, 3), which does not fit. Seat 0 has (2, 2) and (0, 0)."""
    return dealt.play(_FIVE_ROUND_A_CORNER + _TO_THE_LAST_TILES)


def _draws(game: str) -> Iterator[RecordCase]:
    """The table has (0, 0). Seat 1 draws (3, 4), (4, 3), and then (0, 2), which fits."""
    dealt = Scene.begin(game, {"colours": 5}).with_keys().deal(*_STUCK, bag="00 34 43 02")
    yield dealt.refuses("pass-with-a-bag", "not-now", "1 pass")
    yield dealt.refuses("draw-with-slot", "wrong-length", "1 draw", put(slots=[0]))
    yield dealt.refuses("lack-not-proved", "tile-fits", "1 draw", put(lacks=b""))
    yield dealt.refuses("masks-none", "wrong-length", "1 draw", put(masks=[], lacks=b""))
    no_point = in_first("masks", lambda _: NO_POINT)
    yield dealt.refuses("mask-not-a-point", "bad-point", "1 draw", no_point)
    yield dealt.refuses("masks-reversed", "tile-fits", "1 draw", within("masks", lambda m: m[::-1]))
    drawn = dealt.play("1 draw")
    yield drawn.refuses("keep-before-shares", "out-of-turn", "early 1 keep")
    yield drawn.play("0 shares").refuses("drawer-shares", "wrong-kind", "1 shares")
    yield drawn.refuses("draw-after-draw", "not-now", "1 draw")
    yield drawn.refuses("other-seat-moves-after-draw", "out-of-turn", "0 place 01@1,0")
    yield drawn.refuses("drawn-tile-does-not-match", "no-match", "1 place 34@1,0/0")
    kept = drawn.play("1 keep; 1 end")
    yield kept.refuses("keep-of-the-other-seat", "not-now", "0 keep")
    third = kept.play("0 place 01@1,0; 0 end; 1 draw; 1 keep; 1 end; 0 place 10@2,0; 0 end")
    yield third.refuses("mask-for-a-cleared-slot", "wrong-length", "1 draw", put(masks=[G] * 7))
    fitting = third.play("1 draw; 1 keep; 1 end; 0 place 11; 0 end")
    yield fitting.refuses("draw-with-a-kept-fit", "tile-fits", "1 draw")
    yield fitting.play("1 place 02; 1 end; 0 place 12").goes_on("fitting-tile-kept")


def _open_draws(game: str) -> Iterator[RecordCase]:
    """As `_draws`, but seat 0 starts, so the drawer is not the starter."""
    begun = Scene.begin(game, {"colours": 5, "open-draws": True}, coin=(1, 1))
    dealt = begun.with_keys().deal(*_STUCK, bag="00 34 02 43")
    drawn = dealt.play("0 place 01@1,0; 0 end; 1 draw")
    yield drawn.refuses("open-drawer-shares-first", "out-of-turn", "1 shares")
    yield drawn.play("0 shares").refuses("open-draw-not-shown", "wrong-kind", "early 1 keep")
    cleared = drawn.play("0 shares; 1 shares; 1 keep; 1 end; 0 place 10@2,0; 0 end")
    yield cleared.refuses("proof-with-no-doubt", "tile-fits", "1 draw", put(lacks=bytes(64)))
    kept = cleared.play("1 draw; 1 keep; 1 end")
    yield kept.refuses("shown-tile-of-the-other-hand", _UNHELD, "0 place 02")
    shown = kept.play("0 place 11; 0 end")
    yield shown.refuses("draw-with-a-shown-fit", "tile-fits", "1 draw")
    yield shown.refuses("shown-fit-before-masks", "tile-fits", "1 draw", put(masks=None))
    yield shown.refuses("shows-before-shown-fit", _UNHELD, "1 draw", put(shows=bytes(64)))
    yield shown.refuses("shown-slot-as-another", _UNHELD, "1 place 03", put(slots=[11], shows=b""))
    yield shown.refuses("shown-tile-proved", _UNHELD, "1 place 02", put(shows=bytes(64)))
    yield shown.play("1 place 02; 1 end").goes_on("shown-tile-placed")


def _blocked(keyed: Scene) -> Scene:
    """On the board 2, seat 1 blocks the game with 4 tiles left, against 2."""
    return keyed.deal("12 22 20 03 01", "32 30 11 23 33", bag="21 31 02").play("""
        1 place 23@-1,0; 1 end; 0 place 12@1,0; 0 end; 1 place 32@-2,0; 1 end
        0 place 22@1,-1; 0 end; 1 draw; 1 keep; 1 end; 0 place 20@0,-1; 0 end
        1 draw; 1 place 02@-2,1
    """)


def _small_board(game: str) -> Iterator[RecordCase]:
    """In both blocked games a tile is left that would fit beyond the edge."""
    keyed = Scene.begin(game, {"board": 2}).with_keys()
    at_the_edge = keyed.deal(*_PLACING, bag="12").play(
        "1 place 02@1,0; 1 end; 0 place 00@2,0; 0 end; 1 place 03@3,0; 1 end"
    )
    yield at_the_edge.refuses("cell-off-the-board", "bad-cell", "0 place 30@4,0/2")
    blocked = _blocked(keyed)
    yield blocked.ends("nothing-fits", [2, 4], [0], in_kit=True)
    yield blocked.refuses("draw-when-nothing-fits", "out-of-turn", "0 draw")
    tied = keyed.deal("01 22 21 32 13", "30 20 02 23 12", bag="11 10").play("""
        1 place 12@0,1; 1 end; 0 place 01@1,0; 0 end; 1 place 20@1,1; 1 end
        0 place 21@-1,1; 0 end; 1 place 02@2,1; 1 end; 0 place 13@-2,1; 0 end
        1 draw; 1 place 10@-1,0
    """)
    yield tied.ends("nothing-fits-and-tied", [2, 2], [0, 1])

    last_drawn = keyed.deal("32 13 00 20 22", "01 21 11 31 10", bag="30 02 12 03 33 23").play("""
        1 place 10@1,0; 1 end; 0 place 32@-1,0; 0 end; 1 place 21@-2,0; 1 end
        0 place 13@2,0; 0 end; 1 place 01@-2,1; 1 end; 0 draw; 0 keep; 0 end
        1 place 31@2,1; 1 end; 0 draw; 0 place 12@1,1; 0 end; 1 draw; 1 place 03@3,0; 1 end
        0 draw; 0 keep; 0 end; 1 draw
    """)
    yield last_drawn.refuses("pass-after-draw", "not-now", "1 pass")
    emptied = last_drawn.play("1 keep; 1 end")
    yield emptied.refuses("draw-from-an-empty-bag", "not-now", "0 draw")
    yield emptied.refuses("keep-for-pass", "not-now", "0 keep")
    passed = emptied.play("0 pass; 0 end")
    yield passed.refuses("pass-with-a-fit", "tile-fits", "1 pass")
    yield passed.play("""
        1 place 23@-1,-1; 1 end; 0 place 33@0,-1; 0 end; 1 pass; 1 end
        0 place 02@-2,-1; 0 end; 1 pass; 1 end; 0 place 00@-2,-2; 0 end; 1 pass; 1 end; 0 place 20
    """).ends("passes-not-in-a-row", [1, 1], [0, 1])


def _two_games(game: str) -> Iterator[RecordCase]:
    """The script blocks a game after five tiles, with 2 left to its starter and 3 to the other."""
    hands = "21 03 20 30 32", "02 12 13 00 01"
    script = """
        {0} place 01@-1,0; {0} end; {1} place 20@-1,-1; {1} end; {0} place 12@0,-1; {0} end
        {1} place 21@1,-1; {1} end; {0} place 02@1,0
    """
    begun = Scene.begin(game, {"games": 2, "board": 2}, coin=(1, 0))
    keyed = begun.with_keys()
    lost = _blocked(keyed)
    yield lost.play("0 key").goes_on("winner-starts-in-its-turn", [2, 4])
    between = keyed.deal(*hands, bag="10").play(script.format(1, 0)).next_game()
    yield between.goes_on("one-game-of-two", [3, 2])
    yield between.refuses("same-seat-starts-again", "out-of-turn", "1 key")
    yield between.play("0 resign 1").ends("leader-resigns", [3, 2], [0])
    over = between.with_keys().deal(*hands[::-1], bag="10").play(script.format(0, 1))
    yield over.ends("totals-tied", [5, 5], [0, 1])


def dealt_to_place(begun: Scene) -> Scene:
    return begun.with_keys().deal(*_PLACING, bag="12 10")


def shared_cases(begun: Scene, dealt: Scene, verbs: str) -> Iterator[RecordCase]:
    """`dealt` is `dealt_to_place(begun)`."""
    yield from forms.wrong_dealing(begun)
    yield from forms.wrong_verbs(dealt, "1 place 02@1,0", verbs)
    for cases in _set_up, _first_move, _emptied_hand:
        yield from cases(dealt)
    for more_cases in _draws, _open_draws, _small_board, _two_games:
        yield from more_cases(begun.game)


def record_cases() -> Iterator[RecordCase]:
    begun = Scene.begin("penta")
    dealt = dealt_to_place(begun)
    yield from shared_cases(begun, dealt, "place draw keep pass")
    yield dealt.play("1 place 02@1,0").refuses("place-after-place", "out-of-turn", "1 place 11")
